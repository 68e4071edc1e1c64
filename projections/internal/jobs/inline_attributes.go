package jobs

import (
	_ "embed"
	"strings"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

//go:embed inline_attributes.sql
var inlineColumns string

// inlineNames is the attributes whose first values lie in columns of job_origins. An empty name stands for unused columns.
type inlineNames [2]string

// inlineNamesOf returns the lowest two names among the attributes that can be stored as they are, and have a term.
func inlineNamesOf(attributes map[string]string) (names inlineNames) {
	for name, value := range attributes {
		switch {
		case name == "" || strings.ContainsRune(name, 0) || strings.ContainsRune(value, 0) || domain.ExactValue(value) == "":
		case names[0] == "" || name < names[0]:
			names = inlineNames{name, names[0]}
		case names[1] == "" || name < names[1]:
			names[1] = name
		}
	}
	return names
}

func (n inlineNames) has(name string) bool { return name != "" && (name == n[0] || name == n[1]) }

// inlineAttributes writes the columns of inline_attributes.sql.
func (r *rows) inlineAttributes(names inlineNames, attributes map[string]string) {
	var terms [len(names)]query.Term
	for i, name := range names {
		if name == "" {
			r.null()
			continue
		}
		terms[i] = query.TermOf(attributes[name])
		r.int4(int(terms[i].Spelling))
	}
	for i, name := range names {
		r.optional(name).optional(terms[i].Text)
		if value := attributes[name]; name != "" && value != terms[i].Text {
			r.text(value)
		} else {
			r.null()
		}
	}
}
