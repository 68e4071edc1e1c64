package xmlpath

import (
	"encoding/xml"
	"fmt"
	"strings"
	"unicode"

	"github.com/antchfx/xmlquery"

	"github.com/jobledger/jobledger/processors/xmltree"
)

// nodeBuilder makes the nodes that XPath walks while xmltree parses, as xmlquery's own parser would make them.
type nodeBuilder struct {
	current *xmlquery.Node
	scopes  []map[string]string // for each open element, the namespaces that it declares, by prefix
	nodes   int
}

var leafTypes = map[xmltree.Leaf]xmlquery.NodeType{
	xmltree.Text: xmlquery.TextNode, xmltree.CData: xmlquery.CharDataNode,
	xmltree.Comment: xmlquery.CommentNode, xmltree.Instruction: xmlquery.ProcessingInstruction,
}

func (b *nodeBuilder) Open(name string, attributes []xmltree.Attribute) error {
	node := &xmlquery.Node{Type: xmlquery.ElementNode}
	var declared map[string]string
	for _, a := range attributes {
		prefix, local := splitName(a.Name)
		node.Attr = append(node.Attr, xmlquery.Attr{Name: xml.Name{Space: prefix, Local: local}, Value: a.Value})
		if prefix == "xmlns" || a.Name == "xmlns" {
			if declared == nil {
				declared = map[string]string{}
			}
			declared[strings.TrimPrefix(a.Name[len("xmlns"):], ":")] = a.Value
		}
	}
	b.scopes = append(b.scopes, declared)
	for i, a := range node.Attr {
		if a.Name.Space != "" {
			node.Attr[i].NamespaceURI, _ = b.namespace(a.Name.Space)
		}
	}
	var known bool
	node.Prefix, node.Data = splitName(name)
	node.NamespaceURI, known = b.namespace(node.Prefix)
	if !known {
		return fmt.Errorf("the prefix of <%.60s> is not declared by an xmlns attribute", name)
	}
	b.add(node)
	b.current = node
	return nil
}

func (b *nodeBuilder) Close() {
	b.current = b.current.Parent
	b.scopes = b.scopes[:len(b.scopes)-1]
}

func (b *nodeBuilder) Leaf(kind xmltree.Leaf, text string) {
	if end := strings.IndexFunc(text, unicode.IsSpace); kind == xmltree.Instruction && end >= 0 {
		text = text[:end] // its target
	}
	b.add(&xmlquery.Node{Type: leafTypes[kind], Data: text})
}

// add numbers the nodes in document order, in a field that XPath does not read.
func (b *nodeBuilder) add(node *xmlquery.Node) {
	b.nodes++
	node.LineNumber = b.nodes
	xmlquery.AddChild(b.current, node)
}

// namespace returns the prefix itself if that is not declared, as encoding/xml does.
func (b *nodeBuilder) namespace(prefix string) (uri string, known bool) {
	if prefix == "xml" {
		return "http://www.w3.org/XML/1998/namespace", true
	}
	for i := len(b.scopes) - 1; i >= 0; i-- {
		if uri, known := b.scopes[i][prefix]; known {
			return uri, true
		}
	}
	return prefix, prefix == ""
}

func splitName(name string) (prefix, local string) {
	prefix, local, _ = strings.Cut(name, ":")
	if local == "" {
		return "", name
	}
	return prefix, local
}
