// Package template fills a job's values into a text such as "{material}-{id}.csv", for URLs and file names.
//
// {id} is the job's id, {queue} its first queue, and any other name one of its attributes. {{ and }} are the braces themselves.
package template

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/processors"
)

// The names that are not attributes.
const (
	ID    = "id"
	Queue = "queue"
)

// Template is a parsed text. It is safe for concurrent use.
type Template struct {
	texts []string // one before each name, and one at the end
	names []string
}

var braces = regexp.MustCompile(`\{\{|\}\}|\{[\pL_][\pL\pN_.:/ -]*\}|[{}]`)

// Parse reads a template. Its error quotes nothing of the text, which may hold a secret.
func Parse(text string) (*Template, error) {
	t := new(Template)
	literal, read := "", 0
	for _, at := range braces.FindAllStringIndex(text, -1) {
		literal += text[read:at[0]]
		read = at[1]
		switch found := text[at[0]:at[1]]; found {
		case "{", "}":
			return nil, errors.New("a brace must enclose the name of an attribute, as in {material}, or id or queue. For a brace itself, write it twice")
		case "{{", "}}":
			literal += found[:1]
		default:
			t.texts = append(t.texts, literal)
			t.names = append(t.names, strings.Trim(found, "{}"))
			literal = ""
		}
	}
	t.texts = append(t.texts, literal+text[read:])
	return t, nil
}

// Names returns the names in braces, in order.
func (t *Template) Names() []string { return slices.Clone(t.names) }

// Texts returns what stands around the names: a text before each, and one at the end.
func (t *Template) Texts() []string { return slices.Clone(t.texts) }

// Expand fills in a job's values, each as escape writes it. A value that is missing or empty, has several matches, or
// is "." or ".." is a permanent error, which names the attribute and quotes no value.
func (t *Template) Expand(job *processors.Job, escape func(value string) string) (string, error) {
	text := t.texts[0]
	for i, name := range t.names {
		value, err := valueOf(job, name)
		if err != nil {
			return "", processors.Permanent(processors.WithSummary(err, err.Error()))
		}
		text += escape(value) + t.texts[i+1]
	}
	return text, nil
}

func valueOf(job *processors.Job, name string) (string, error) {
	var values []string
	switch name {
	case ID:
		values = []string{job.ID.String()}
	case Queue:
		values = []string{job.Queue}
	default:
		values = job.AttributeValues(name)
	}
	switch {
	case len(values) > 1:
		return "", fmt.Errorf("{%s} needs one value, and the job's attribute %s has %d. Use an attribute that matches once", name, name, len(values))
	case len(values) == 0 || values[0] == "":
		return "", fmt.Errorf("{%s} has no value, since the job has no attribute %s", name, name)
	case values[0] == "." || values[0] == "..":
		return "", fmt.Errorf("the value of {%s} is one or two dots, which would name a folder", name)
	}
	return values[0], nil
}
