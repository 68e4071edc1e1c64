package jobtypes

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/config"
	"github.com/jobledger/jobledger/internal/xmltree"
	"github.com/jobledger/jobledger/processors"
)

func queueOf(queue config.Queue) func(processors.Payload) (string, error) {
	return func(payload processors.Payload) (string, error) {
		value, err := (&reading{payload: payload}).value(queue.Selector)
		if err != nil {
			return "", err
		}
		if value == "" {
			return "", fmt.Errorf("the payload has no value at %s, which names the job's queue", queue.IDoc+queue.XPath+queue.JSON)
		}
		return queue.Prefix + value, nil
	}
}

// attributesOf adds to the attributes that a type has already. Attributes only serve
// searching, so one that cannot be read is left out and never refuses a payload.
func attributesOf(selectors map[string]config.Selector, own func(processors.Payload) (map[string]string, error)) func(processors.Payload) (map[string]string, error) {
	return func(payload processors.Payload) (map[string]string, error) {
		attributes := map[string]string{}
		if own != nil {
			first, err := own(payload)
			if err != nil {
				return nil, err
			}
			maps.Copy(attributes, first)
		}
		r := reading{payload: payload}
		for name, selector := range selectors {
			if value, err := r.value(selector); err == nil && domain.CheckName(name, value) == nil {
				attributes[name] = value
			}
		}
		return attributes, nil
	}
}

// reading is a payload, parsed once for all selectors.
type reading struct {
	payload processors.Payload
	xml     *xmlquery.Node
	json    string
}

// value gives what a selector picks, without padding, or "" if there is nothing.
func (r *reading) value(s config.Selector) (value string, err error) {
	switch {
	case s.IDoc != "":
		value, err = fromIDoc(s.IDoc, r.payload)
	case s.XPath != "":
		value, err = r.byXPath(s.XPath)
	default:
		value, err = r.byJSONPath(s.JSON)
	}
	return strings.Clone(strings.TrimSpace(value)), err
}

func (r *reading) byXPath(path string) (string, error) {
	if r.xml == nil {
		text, err := r.payload.Text()
		if err != nil {
			return "", err
		}
		tree, err := xmltree.Parse(text) // for its limits and its errors
		if err != nil {
			return "", err
		}
		root := tree.Elements[0]
		if r.xml, err = xmlquery.Parse(strings.NewReader(text[root.Start:root.End])); err != nil {
			return "", fmt.Errorf("malformed XML: %w", err)
		}
	}
	expression, err := xpath.Compile(path) // one cannot be shared, since it keeps state
	if err != nil {
		return "", err
	}
	var root xpath.NodeNavigator = xmlquery.CreateXPathNavigator(r.xml)
	if !prefixedName.MatchString(path) {
		root = unprefixed{root}
	}
	switch found := expression.Evaluate(root).(type) {
	case *xpath.NodeIterator:
		if found.MoveNext() {
			return found.Current().Value(), nil
		}
	case float64:
		if !math.IsNaN(found) {
			return strconv.FormatFloat(found, 'f', -1, 64), nil
		}
	default:
		return fmt.Sprint(found), nil
	}
	return "", nil
}

var prefixedName = regexp.MustCompile(`\w:[\pL_*]`)

// unprefixed hides namespace prefixes, which a sender may choose and change at will.
type unprefixed struct{ xpath.NodeNavigator }

func (unprefixed) Prefix() string { return "" }

func (u unprefixed) Copy() xpath.NodeNavigator { return unprefixed{u.NodeNavigator.Copy()} }

func (u unprefixed) MoveTo(other xpath.NodeNavigator) bool {
	to, ok := other.(unprefixed)
	return ok && u.NodeNavigator.MoveTo(to.NodeNavigator)
}

func (r *reading) byJSONPath(path string) (string, error) {
	if r.json == "" {
		text, err := r.payload.Text()
		if err != nil {
			return "", err
		}
		if syntax, broken := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); broken {
			return "", fmt.Errorf("malformed JSON at %s: %w", charset.Place(text, min(max(int(syntax.Offset)-1, 0), len(text))), syntax)
		}
		r.json = text
	}
	switch found := gjson.Get(r.json, strings.TrimPrefix(path, "$.")); found.Type {
	case gjson.JSON:
		return "", fmt.Errorf("the payload has an object or a list at %s, where a text or a number belongs", path)
	case gjson.Number:
		return found.Raw, nil // every digit of a long id
	default:
		return found.String(), nil
	}
}
