package jobtypes

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/xmlpath"
	"github.com/jobledger/jobledger/processors/xmltree"
)

// xmlDocument is a payload that xpath selectors can read.
type xmlDocument struct{ *xmlpath.Document }

func parseXML(payload processors.Payload) (*xmlDocument, error) {
	text, err := payload.Text()
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(strings.TrimSpace(text), "EDI_DC40") {
		return nil, errors.New("an xpath selector cannot work on a flat file. Send the IDoc as XML, or use an idoc selector")
	}
	document, err := xmlpath.Parse(text)
	if err != nil {
		return nil, err
	}
	return &xmlDocument{document}, nil
}

// formerPrefixedName is how format 1 told that a path names a namespace prefix.
var formerPrefixedName = regexp.MustCompile(`\w:[\pL_*]`)

func (r *reading) byXPath(path string) (_ string, err error) {
	if r.xml == nil {
		if r.xml, err = parseXML(r.payload); err != nil {
			return "", err
		}
	}
	if r.former {
		return r.xml.First(path, formerPrefixedName.MatchString(path))
	}
	value, err := r.xml.First(path, xmlpath.UsesPrefixes(path))
	value = strings.TrimSpace(value)
	if strings.HasPrefix(value, "0") && r.xml.isMaterial(path, value) {
		value = idoc.MaterialNumber(value)
	}
	return value, err
}

func (d *xmlDocument) idocs() (count int) {
	for range d.Tree.Find("IDOC") {
		count++
	}
	return count
}

// isMaterial reports whether a value is that of an IDoc's material field which the path names.
func (d *xmlDocument) isMaterial(path, value string) bool {
	return d.idocs() > 0 && slices.ContainsFunc(d.Tree.Elements, func(e xmltree.Element) bool {
		return e.Text == value && idoc.IsMaterialField(e.Name) && strings.Contains(path, e.Name)
	})
}
