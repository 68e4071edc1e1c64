package config

import (
	"regexp"
	"strings"

	"github.com/antchfx/xpath"

	"github.com/jobledger/jobledger/commands/suggest"
	"github.com/jobledger/jobledger/domain"
)

// Selector picks values out of a payload. Exactly one of its fields is set.
type Selector struct {
	// IDoc is material, docnum, sender, or SEGMENT/FIELD.
	IDoc  string `key:"idoc"`
	XPath string `key:"xpath"`
	JSON  string `key:"json"`
	// CSV is a column. It is left out of a queue rule's digest when empty, so that rules without one keep theirs.
	CSV string `key:"csv" json:",omitempty"`
}

// Queue is one way to work out a job's queue. Of a list, the first that has a value counts.
type Queue struct {
	Selector
	Prefix string `key:"prefix"`
}

var idocSelector = regexp.MustCompile(`^(material|docnum|sender|[A-Z0-9_-]+/[A-Z0-9_-]+)$`)

// otherPathSyntax finds the indexes, descent and leading dot of JSONPath and jq, which GJSON would take for parts of a key.
var otherPathSyntax = regexp.MustCompile(`^[^#@\\]*[\pL\pN_$]\[|^\$\.[.\[]|^\$$|^\.[^.]`)

func (s *Selector) check(at keys) error {
	set := 0
	for _, value := range []string{s.IDoc, s.XPath, s.JSON, s.CSV} {
		if value != "" {
			set++
		}
	}
	if set != 1 {
		return at.errorf("", "exactly one of idoc, xpath, json and csv is needed, and there are %d", set)
	}
	if s.CSV != strings.TrimSpace(s.CSV) {
		return at.errorf("csv", "%q has blanks around it. Leave them out; those in a header are ignored", s.CSV)
	}
	if s.IDoc != "" && !idocSelector.MatchString(s.IDoc) {
		return at.errorf("idoc", "%q is not a segment and field such as E1EDK01/BELNR, nor a known name. %s",
			s.IDoc, suggest.Sentence(s.IDoc, []string{"material", "docnum", "sender"}))
	}
	if otherPathSyntax.MatchString(s.JSON) {
		return at.errorf("json", `%q is not a GJSON path. Write lines.0.sku for $.lines[0].sku, and \[ for a bracket in a key`, s.JSON)
	}
	if s.XPath != "" {
		if _, err := xpath.Compile(s.XPath); err != nil {
			return at.errorf("xpath", "%q is not valid XPath: %w", s.XPath, err)
		}
	}
	return nil
}

func (q *Queue) check(at keys) error {
	if q.Prefix == "" {
		return nil
	}
	if err := domain.CheckName("prefix", q.Prefix); err != nil {
		return at.errorf("prefix", "%w", err)
	}
	return nil
}
