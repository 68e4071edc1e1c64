package xmltree

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jobledger/jobledger/internal/charset"
)

type parser struct {
	Tree
	at   int
	open []opened
	// The text so far of the innermost element: one piece stays a part of Source, and several are joined.
	piece  string
	joined []byte

	visitor Visitor     // may be nil
	visited []Attribute // of the start tag that is being read, for the visitor
}

type opened struct {
	index int32
	name  string
}

// Parse reads a document that is UTF-8. An error names the line and column.
func Parse(source string) (*Tree, error) { return Visit(source, nil) }

// Visit is Parse, and tells a visitor what it reads.
func Visit(source string, visitor Visitor) (*Tree, error) {
	if len(source) > MaxBytes {
		return nil, fmt.Errorf("the document has %d bytes; the limit is %d", len(source), MaxBytes)
	}
	p := &parser{Tree: Tree{Source: source}, open: make([]opened, 0, 8), visitor: visitor}
	p.Elements = make([]Element, 0, min(strings.Count(source, "<")/2+4, MaxElements))
	for i := range len(source) {
		if c := source[i]; c < ' ' && !isSpace(c) {
			return nil, p.errorf(i, "the control character %U is not allowed", c)
		}
	}
	for p.at < len(source) {
		if err := p.step(); err != nil {
			return nil, err
		}
	}
	if len(p.open) > 0 {
		return nil, p.errorf(p.at, "the document ends before </%.60s>; it may be cut off", p.open[len(p.open)-1].name)
	}
	if len(p.Elements) == 0 {
		return nil, p.errorf(p.at, "the document has no element")
	}
	return &p.Tree, nil
}

func (p *parser) errorf(at int, format string, args ...any) error {
	return fmt.Errorf("malformed XML at %s: %s", charset.Place(p.Source, at), fmt.Sprintf(format, args...))
}

func (p *parser) step() error {
	rest := p.Source[p.at:]
	switch {
	case rest[0] != '<':
		return p.text()
	case strings.HasPrefix(rest, "</"):
		return p.endTag()
	case strings.HasPrefix(rest, "<?"):
		text, err := p.between("<?", "?>")
		p.visitLeaf(Instruction, text)
		return err
	case !strings.HasPrefix(rest, "<!"):
		return p.startTag()
	case strings.HasPrefix(rest, "<!--"):
		text, err := p.between("<!--", "-->")
		p.visitLeaf(Comment, text)
		return err
	case strings.HasPrefix(rest, "<![CDATA[") && len(p.open) > 0:
		text, err := p.between("<![CDATA[", "]]>")
		p.add(CData, newlines(text))
		return err
	case strings.HasPrefix(rest, "<!DOCTYPE") && len(p.Elements) == 0:
		return p.doctype()
	}
	return p.errorf(p.at, "%.12q does not belong here", rest)
}

func (p *parser) between(opening, closing string) (string, error) {
	inner, _, closed := strings.Cut(p.Source[p.at+len(opening):], closing)
	if !closed {
		return "", p.errorf(p.at, "%s is never closed by %s", opening, closing)
	}
	p.at += len(opening) + len(inner) + len(closing)
	return inner, nil
}

// doctype passes over a DTD.
func (p *parser) doctype() (err error) {
	start := p.at
	for depth := 0; p.at < len(p.Source) && err == nil; {
		switch rest := p.Source[p.at:]; {
		case rest[0] == '"' || rest[0] == '\'':
			_, err = p.between(rest[:1], rest[:1])
			continue
		case strings.HasPrefix(rest, "<!--"):
			_, err = p.between("<!--", "-->")
			continue
		case rest[0] == '<':
			depth++
		case rest[0] == '>':
			depth--
		}
		p.at++
		if depth == 0 {
			return nil
		}
	}
	return p.errorf(start, "<!DOCTYPE is never closed")
}

func (p *parser) startTag() error {
	start := p.at
	p.at++
	name := p.name()
	switch {
	case name == "":
		return p.errorf(start, "a name must follow <. In text, write it as &lt;")
	case len(p.open) == 0 && len(p.Elements) > 0:
		return p.errorf(start, "<%.60s> stands after the end of the root element. Send each document by itself", name)
	case len(p.open) == MaxDepth:
		return p.errorf(start, "elements are nested deeper than the limit of %d", MaxDepth)
	case len(p.Elements) == MaxElements:
		return p.errorf(start, "there are more elements than the limit of %d", MaxElements)
	}
	if err := p.attributes(nil); err != nil {
		return err
	}
	empty := p.skip('/')
	if !p.skip('>') {
		return p.errorf(p.at, "the tag <%.60s is not closed by >", name)
	}
	index := int32(len(p.Elements))
	p.Elements = append(p.Elements, Element{Name: local(name), Start: int32(start), Content: int32(p.at), End: int32(p.at), Next: index + 1})
	p.piece, p.joined = "", p.joined[:0]
	if !empty {
		p.open = append(p.open, opened{index, name})
	}
	if p.visitor != nil {
		return p.visitStartTag(name, start, empty)
	}
	return nil
}

func (p *parser) attributes(each func(written string)) error {
	seen := make([]string, 0, 8)
	for p.space() {
		start := p.at
		name := p.name()
		if name == "" {
			break
		}
		if slices.Contains(seen, name) {
			return p.errorf(start, "the attribute %.60s is repeated", name)
		}
		seen = append(seen, name)
		if len(seen) > maxAttributes {
			return p.errorf(start, "an element has more attributes than the limit of %d", maxAttributes)
		}
		p.space()
		assigned := p.skip('=')
		p.space()
		quote := p.Source[p.at:min(p.at+1, len(p.Source))]
		if !assigned || quote != `"` && quote != `'` {
			return p.errorf(start, "the attribute %.60s needs a value in straight quotes", name)
		}
		from := p.at + 1
		value, err := p.between(quote, quote)
		if err != nil {
			return err
		}
		if strings.Contains(value, "<") {
			return p.errorf(start, "the value of %.60s holds a <, or lacks its closing quote", name)
		}
		if value, err = p.unescape(value, from); err != nil {
			return err
		}
		if p.visitor != nil {
			p.visited = append(p.visited, Attribute{name, value})
		}
		if each != nil {
			each(p.Source[start:p.at])
		}
	}
	return nil
}

func (p *parser) endTag() error {
	start := p.at
	p.at += 2
	name := p.name()
	p.space()
	if !p.skip('>') {
		return p.errorf(p.at, "the tag </%.60s is not closed by >", name)
	}
	if len(p.open) == 0 {
		return p.errorf(start, "</%.60s> closes nothing", name)
	}
	top := p.open[len(p.open)-1]
	e := &p.Elements[top.index]
	if top.name != name {
		return p.errorf(start, "</%.60s> does not close <%.60s> of %s", name, top.name, charset.Place(p.Source, int(e.Start)))
	}
	e.End, e.Next = int32(p.at), int32(len(p.Elements))
	if e.Next == top.index+1 {
		if len(p.joined) > 0 {
			p.piece = string(p.joined)
		}
		e.Text = strings.TrimSpace(p.piece)
	}
	p.open = p.open[:len(p.open)-1]
	if p.visitor != nil {
		p.visitor.Close()
	}
	return nil
}

func (p *parser) name() string {
	start, at := p.at, p.at
	for ; at < len(p.Source); at++ {
		c := p.Source[at]
		letter := c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf
		if !letter && (at == start || (c < '0' || c > ':') && c != '-' && c != '.') {
			break
		}
	}
	p.at = at
	return p.Source[start:at]
}

func (p *parser) skip(c byte) bool {
	if p.at == len(p.Source) || p.Source[p.at] != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) space() bool {
	start := p.at
	for p.at < len(p.Source) && isSpace(p.Source[p.at]) {
		p.at++
	}
	return p.at > start
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }
