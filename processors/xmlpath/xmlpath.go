// Package xmlpath evaluates XPath 1.0 on a document that package xmltree has read.
package xmlpath

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"

	"github.com/jobledger/jobledger/processors/xmltree"
)

// Document is XML in the form that XPath needs, and in the one that is quick to search.
type Document struct {
	Tree   *xmltree.Tree
	root   *xmlquery.Node
	limits budget // of each evaluation
}

// Parse reads a document. An error names the line and column.
func Parse(text string) (*Document, error) {
	root := &xmlquery.Node{Type: xmlquery.DocumentNode}
	builder := &nodeBuilder{current: root}
	builder.add(&xmlquery.Node{Type: xmlquery.DeclarationNode, Data: "xml"})
	tree, err := xmltree.Visit(text, builder)
	if err != nil {
		return nil, err
	}
	return &Document{tree, root, budget{steps: maxSteps, bytes: maxTextBytes}}, nil
}

// First returns the text of the first match that the library finds, or "". Without prefixes, a path ignores namespaces.
func (d *Document) First(path string, withPrefixes bool) (first string, err error) {
	err = d.evaluate(path, withPrefixes, func(m match) bool {
		first = m.text
		return false
	})
	return first, err
}

// All returns the text of each match once, in document order. A path that gives a number, a text or a truth has that as its one match.
func (d *Document) All(path string) ([]string, error) {
	var matches []match
	seen := map[uint64]bool{}
	err := d.evaluate(path, UsesPrefixes(path), func(m match) bool {
		if !seen[m.place] {
			seen[m.place] = true
			matches = append(matches, m)
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.place, b.place) })
	texts := make([]string, len(matches))
	for i, m := range matches {
		texts[i] = m.text
	}
	return texts, nil
}

type match struct {
	place uint64 // in document order
	text  string
}

func (d *Document) evaluate(path string, withPrefixes bool, yield func(match) bool) (err error) {
	expression, err := xpath.Compile(path) // one cannot be shared, since it keeps state
	if checked := withChecks(path); err == nil && checked != path {
		expression, err = xpath.Compile(checked)
	}
	if err != nil {
		return err
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *LimitError:
			err = cause
		default: // the library's way to refuse a function's argument
			err = fmt.Errorf("the XPath %s cannot be evaluated: %v", path, cause)
			if strings.Contains(fmt.Sprint(cause), tooLong) {
				err = errGrowth
			}
		}
	}()
	root := &navigator{NodeNavigator: *xmlquery.CreateXPathNavigator(d.root), left: new(d.limits), withPrefixes: withPrefixes}
	switch found := expression.Evaluate(root).(type) {
	case *xpath.NodeIterator:
		for found.MoveNext() {
			if !yield(matchAt(found.Current().(*navigator))) {
				break
			}
		}
	case float64:
		if !math.IsNaN(found) {
			yield(match{text: strconv.FormatFloat(found, 'f', -1, 64)})
		}
	default:
		yield(match{text: fmt.Sprint(found)})
	}
	return nil
}

func matchAt(at *navigator) match { return match{at.Identity(), at.Value()} }

var (
	quotedText   = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	prefixedName = regexp.MustCompile(`[\pL\pN_.-]:[\pL_*]`)
	nameFunction = regexp.MustCompile(`(^|[^\w-])name\s*\(`)
)

// UsesPrefixes reports whether a path names a namespace prefix. A quoted text does so only for the function name().
func UsesPrefixes(path string) bool {
	if !strings.Contains(path, ":") {
		return false
	}
	bare := quotedText.ReplaceAllString(path, " ")
	return prefixedName.MatchString(bare) || nameFunction.MatchString(bare) && prefixedName.MatchString(path)
}
