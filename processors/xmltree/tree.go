// Package xmltree reads an XML document into a flat list of elements that point
// into its text. It resolves no entity from a DTD and opens no file or address.
//
// Every IDoc is read when it is submitted and again when it runs, and
// encoding/xml would take most of a job's time. A fuzz test holds the two to the same reading.
package xmltree

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/jobledger/jobledger/internal/charset"
)

// The limits of a document.
const (
	MaxBytes      = 1 << 30
	MaxDepth      = 64
	MaxElements   = 4_000_000
	maxAttributes = 256
)

// Tree is a document. Its elements stand in document order, so the first is the root.
type Tree struct {
	Source   string
	Elements []Element
}

// Element is one element of a Tree.
type Element struct {
	Name string // without its prefix
	Text string // trimmed; empty if the element has children
	// Start, Content and End are offsets in Source: of the start tag, after it, and after the end tag.
	Start, Content, End int32
	// Next is the index of the first element after this one's descendants.
	Next int32
}

// Children returns the indexes of an element's direct children.
func (t *Tree) Children(parent int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := parent + 1; i < t.Elements[parent].Next && yield(i); i = t.Elements[i].Next {
		}
	}
}

// Child returns the index of the first direct child with a name, or 0.
func (t *Tree) Child(parent int32, name string) int32 {
	for i := range t.Children(parent) {
		if t.Elements[i].Name == name {
			return i
		}
	}
	return 0
}

// ChildText returns the text of the first direct child with a name.
func (t *Tree) ChildText(parent int32, name string) string {
	if i := t.Child(parent, name); i != 0 {
		return t.Elements[i].Text
	}
	return ""
}

// Find returns the outermost elements with a name, each as the indexes from the root
// down to it, valid until the next. It does not look into a SOAP header.
func (t *Tree) Find(name string) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		path := make([]int32, 0, 4)
		for i := int32(0); int(i) < len(t.Elements); {
			for len(path) > 0 && t.Elements[path[len(path)-1]].Next <= i {
				path = path[:len(path)-1]
			}
			path = append(path, i)
			switch e := &t.Elements[i]; {
			case e.Name == name:
				if !yield(path) {
					return
				}
				i = e.Next
			case e.Name == "Header" && len(path) == 2 && t.Elements[0].Name == "Envelope":
				i = e.Next
			default:
				i++
			}
		}
	}
}

// Tag returns an element's name with its prefix, and its attributes as they are written.
func (t *Tree) Tag(i int32) (name string, attributes []string) {
	p := parser{Tree: Tree{Source: t.Source}, at: int(t.Elements[i].Start) + 1}
	name = p.name()
	_ = p.attributes(func(written string) { attributes = append(attributes, written) }) // they were read before
	return name, attributes
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"']*)`)

// DeclaredEncoding returns the encoding that a document's declaration names, if any.
func DeclaredEncoding(data []byte) string {
	head := data[:min(len(data), 256)]
	if bytes.HasPrefix(head, []byte(`<?xml version="1.0" encoding="UTF-8"`)) { // the usual case, without the cost of a match
		return "UTF-8"
	}
	if match := declaredEncoding.FindSubmatch(head); match != nil {
		return string(match[1])
	}
	return ""
}

// Decode returns a payload as text, by its byte order mark, else its XML declaration, else its content type, else as UTF-8.
func Decode(data []byte, contentType string) (string, error) {
	declared, sent := DeclaredEncoding(data), charset.Of(contentType)
	label := cmp.Or(declared, sent)
	// A program that sends a document from a string recodes it, and leaves its declaration as it
	// was. Then the content type says UTF-8, or the declaration says UTF-16 in single bytes.
	if strings.EqualFold(sent, "utf-8") && utf8.Valid(data) || strings.HasPrefix(strings.ToLower(declared), "utf-16") {
		label = "utf-8"
	}
	text, err := charset.Decode(data, label)
	if err != nil {
		return "", fmt.Errorf(`%w, or name its real charset: in XML's declaration, as in <?xml version="1.0" encoding="ISO-8859-2"?>, `+
			`and without one in the content type, as in "text/plain; charset=ISO-8859-2"`, err)
	}
	return text, nil
}

// local drops a prefix.
func local(name string) string {
	if colon := strings.IndexByte(name, ':'); colon < len(name)-1 {
		return name[colon+1:]
	}
	return name
}
