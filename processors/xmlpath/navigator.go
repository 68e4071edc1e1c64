package xmlpath

import (
	"fmt"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"
)

// The limits of one evaluation. They give the same verdict on any machine.
const (
	maxSteps     = 100_000_000 // from node to node
	maxTextBytes = 256 << 20   // of the texts that it reads, each as often as it does
)

// LimitError says that an XPath was stopped at a limit.
type LimitError struct{ text string }

func (e *LimitError) Error() string { return e.text }

// Summary is the whole text, which quotes nothing of the document.
func (e *LimitError) Summary() string { return e.text }

const advice = "Name the elements on its way, and use no // within its conditions"

var (
	errSteps = &LimitError{fmt.Sprintf("an XPath takes more steps than the limit of %d million. %s", maxSteps/1_000_000, advice)}
	errText  = &LimitError{fmt.Sprintf("an XPath reads more text than the limit of %d MiB. %s", maxTextBytes>>20, advice)}
)

// budget is what an evaluation may still take. Overspending panics, since the library has no other way out.
type budget struct{ steps, bytes int }

func (b *budget) step(count int) {
	b.steps -= count
	if b.steps < 0 {
		panic(errSteps)
	}
}

// navigator walks a document for the library, and charges that to a budget which its copies share.
type navigator struct {
	xmlquery.NodeNavigator
	left *budget
	// withPrefixes is false to hide namespace prefixes, which a sender may choose and change at will.
	withPrefixes bool
	attribute    int // which one it stands on, counted from 1, if it stands on any
}

// Identity tells nodes apart. Without it the library counts a node's earlier siblings each time that it finds one.
func (n *navigator) Identity() uint64 {
	id := uint64(n.Current().LineNumber) << 32
	if n.NodeType() == xpath.AttributeNode {
		id += uint64(n.attribute)
	}
	return id
}

func (n *navigator) Prefix() string {
	if !n.withPrefixes {
		return ""
	}
	return n.NodeNavigator.Prefix()
}

// Value also charges for the nodes within an element, from which its text is gathered.
func (n *navigator) Value() string {
	last := n.Current()
	for n.NodeType() == xpath.ElementNode && last.LastChild != nil {
		last = last.LastChild
	}
	n.left.step(1 + last.LineNumber - n.Current().LineNumber)
	text := n.NodeNavigator.Value()
	n.left.bytes -= len(text)
	if n.left.bytes < 0 {
		panic(errText)
	}
	return text
}

func (n *navigator) Copy() xpath.NodeNavigator {
	n.left.step(1)
	return new(*n)
}

func (n *navigator) MoveTo(other xpath.NodeNavigator) bool {
	to, ok := other.(*navigator)
	if !ok || !n.NodeNavigator.MoveTo(&to.NodeNavigator) {
		return false
	}
	n.attribute = to.attribute
	return true
}

func (n *navigator) MoveToNextAttribute() bool {
	if n.NodeType() != xpath.AttributeNode {
		n.attribute = 0
	}
	found := n.moved(n.NodeNavigator.MoveToNextAttribute())
	if found {
		n.attribute++
	}
	return found
}

func (n *navigator) MoveToParent() bool   { return n.moved(n.NodeNavigator.MoveToParent()) }
func (n *navigator) MoveToChild() bool    { return n.moved(n.NodeNavigator.MoveToChild()) }
func (n *navigator) MoveToNext() bool     { return n.moved(n.NodeNavigator.MoveToNext()) }
func (n *navigator) MoveToPrevious() bool { return n.moved(n.NodeNavigator.MoveToPrevious()) }

func (n *navigator) moved(ok bool) bool {
	n.left.step(1)
	return ok
}
