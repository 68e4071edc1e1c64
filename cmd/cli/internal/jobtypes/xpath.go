package jobtypes

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/xmltree"
)

// xmlDocument is a payload in the form that XPath needs, and in the one that is quick to search.
type xmlDocument struct {
	root *xmlquery.Node
	tree *xmltree.Tree
}

func parseXML(payload processors.Payload) (*xmlDocument, error) {
	text, err := payload.Text()
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(strings.TrimSpace(text), "EDI_DC40") {
		return nil, errors.New("an xpath selector cannot work on a flat file. Send the IDoc as XML, or use an idoc selector")
	}
	root := &xmlquery.Node{Type: xmlquery.DocumentNode}
	xmlquery.AddChild(root, &xmlquery.Node{Type: xmlquery.DeclarationNode, Data: "xml"})
	tree, err := xmltree.Visit(text, &nodeBuilder{current: root})
	if err != nil {
		return nil, err
	}
	return &xmlDocument{root, tree}, nil
}

func (r *reading) byXPath(path string) (_ string, err error) {
	if r.xml == nil {
		if r.xml, err = parseXML(r.payload); err != nil {
			return "", err
		}
	}
	if r.former {
		return r.xml.evaluate(path, formerPrefixedName.MatchString(path))
	}
	value, err := r.xml.evaluate(path, usesPrefixes(path))
	value = strings.TrimSpace(value)
	if strings.HasPrefix(value, "0") && r.xml.isMaterial(path, value) {
		value = idoc.MaterialNumber(value)
	}
	return value, err
}

func (d *xmlDocument) evaluate(path string, withPrefixes bool) (_ string, err error) {
	expression, err := xpath.Compile(path) // one cannot be shared, since it keeps state
	if err != nil {
		return "", err
	}
	defer func() {
		if cause := recover(); cause != nil { // the library's way to refuse a function's argument
			err = fmt.Errorf("the XPath %s cannot be evaluated: %v", path, cause)
		}
	}()
	var root xpath.NodeNavigator = xmlquery.CreateXPathNavigator(d.root)
	if !withPrefixes {
		root = unprefixed{xmlquery.CreateXPathNavigator(d.root)}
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

func (d *xmlDocument) idocs() (count int) {
	for range d.tree.Find("IDOC") {
		count++
	}
	return count
}

// isMaterial reports whether a value is that of an IDoc's material field which the path names.
func (d *xmlDocument) isMaterial(path, value string) bool {
	return d.idocs() > 0 && slices.ContainsFunc(d.tree.Elements, func(e xmltree.Element) bool {
		return e.Text == value && idoc.IsMaterialField(e.Name) && strings.Contains(path, e.Name)
	})
}

var (
	quotedText         = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	prefixedName       = regexp.MustCompile(`[\pL\pN_.-]:[\pL_*]`)
	formerPrefixedName = regexp.MustCompile(`\w:[\pL_*]`)
	nameFunction       = regexp.MustCompile(`(^|[^\w-])name\s*\(`)
)

// usesPrefixes reports whether a path names a namespace prefix. A quoted text does so only for the function name().
func usesPrefixes(path string) bool {
	if !strings.Contains(path, ":") {
		return false
	}
	bare := quotedText.ReplaceAllString(path, " ")
	return prefixedName.MatchString(bare) || nameFunction.MatchString(bare) && prefixedName.MatchString(path)
}

// unprefixed hides namespace prefixes, which a sender may choose and change at will.
type unprefixed struct{ *xmlquery.NodeNavigator }

func (unprefixed) Prefix() string { return "" }

func (u unprefixed) Copy() xpath.NodeNavigator { return unprefixed{new(*u.NodeNavigator)} }

func (u unprefixed) MoveTo(other xpath.NodeNavigator) bool {
	to, ok := other.(unprefixed)
	return ok && u.NodeNavigator.MoveTo(to.NodeNavigator)
}
