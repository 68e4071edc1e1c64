package xmltree

// Visitor is told of the root element and all within it, in document order, with references resolved.
// It is for a reader that needs what a Tree leaves out. Names have their prefixes.
type Visitor interface {
	// Open begins an element. An error refuses the document.
	Open(name string, attributes []Attribute) error
	Close()
	Leaf(kind Leaf, text string)
}

// Attribute is one attribute of an element.
type Attribute struct{ Name, Value string }

// Leaf is a kind of content that is no element.
type Leaf int

// The kinds of Leaf.
const (
	Text Leaf = iota
	CData
	Comment
	Instruction
)

func (p *parser) visitLeaf(kind Leaf, text string) {
	if p.visitor != nil && len(p.open) > 0 {
		p.visitor.Leaf(kind, text)
	}
}

func (p *parser) visitStartTag(name string, at int, empty bool) error {
	if err := p.visitor.Open(name, p.visited); err != nil {
		return p.errorf(at, "%v", err)
	}
	p.visited = nil
	if empty {
		p.visitor.Close()
	}
	return nil
}
