// Package idoc reads SAP IDocs of any type: XML, bare or in a SOAP envelope, and
// flat files, one IDoc or a packet, in UTF-8, UTF-16 or a legacy encoding.
//
// A payload is read whole or refused whole, with an error that names the cause and
// the place. No entity is resolved from a DTD. The limits are 64 levels, 4,000,000
// elements and 100,000 messages.
package idoc

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/xmltree"
)

const (
	maxMessages = 100_000
	// maxRepeatedBytes bounds what splitting adds by repeating an IDoc's head in each of its messages.
	// The messages are in memory four times on their way into the ledger, and one packet must fit into a node.
	maxRepeatedBytes = 96 << 20
)

// Reader says how to read one type of IDoc. The zero Reader gives one message per IDoc of any type.
type Reader struct {
	// Segment names the top-level segment that begins a message, such as E1MARAM.
	// An IDoc without one is refused, and one with several gives several messages.
	Segment string
	// Layouts gives the fields of segments in flat files, by the segment's E1 or Z1 name. XML needs none.
	Layouts map[string]Layout
	// Plausible, if set, reports whether a flat file's segment looks right. It is asked about records with
	// text outside ASCII, to tell whether the file's columns count characters or bytes.
	Plausible func(Segment) bool
}

// Layout gives the columns of a segment's fields in a flat file.
type Layout map[string]Columns

// Columns is a range of columns in a record, counted from 1. Data begins at 64.
type Columns struct{ First, Last int }

// Read returns a payload's messages in document order: at least one, or an error.
func (r Reader) Read(payload processors.Payload) ([]Message, error) {
	doc, err := r.parse(payload)
	if err != nil {
		return nil, err
	}
	return r.messages(doc)
}

func (r Reader) parse(payload processors.Payload) (*document, error) {
	text, err := payload.Text()
	if err != nil {
		return nil, err
	}
	doc := &document{payload: payload}
	switch start := strings.TrimSpace(text); {
	case start == "":
		return nil, errors.New("the payload is empty; it must be an IDoc in XML or a flat file")
	case start[0] == '<':
		doc.tree, err = xmltree.Parse(text)
	case strings.HasPrefix(start, controlRecord):
		doc.file, err = r.readFlat(payload, text)
	default:
		return nil, fmt.Errorf("the payload begins with %.20q; an IDoc begins with < as XML, or with EDI_DC40 as a flat file", start)
	}
	if err != nil {
		return nil, err
	}
	if doc.file != nil {
		doc.tree = &doc.file.tree
	}
	return doc, nil
}

// document is a payload that has been parsed. A flat file has the same tree as its XML would.
type document struct {
	payload  processors.Payload
	tree     *xmltree.Tree
	file     *flatFile // nil for XML
	messages int
}

// instance is one IDoc of a document.
type instance struct {
	*document
	path    []int32 // from the root to the IDOC element
	control int32   // 0 if there is none
	first   int32   // where the first message's own segments begin
	opening string  // the start tags of a message's payload, once needed
	key     string  // once needed
}

func (in *instance) index() int32 { return in.path[len(in.path)-1] }

func (r Reader) messages(doc *document) ([]Message, error) {
	var messages []Message
	tree, ordinal, repeated := doc.tree, 0, 0
	for path := range tree.Find("IDOC") {
		ordinal++
		in := &instance{document: doc, path: append([]int32(nil), path...)}
		idoc := tree.Elements[in.index()]
		in.control = tree.Child(in.index(), controlRecord)
		if in.control == 0 {
			in.control = tree.Child(in.index(), "EDI_DC")
		}
		whole := Message{in: in, IDoc: ordinal, from: in.index() + 1, to: idoc.Next}
		before := len(messages)
		in.first = whole.from
		if r.Segment == "" {
			messages = append(messages, whole)
		}
		for i := range tree.Children(in.index()) {
			if r.Segment == "" || !isSegment(tree.Elements[i].Name, r.Segment) {
				continue
			}
			m := whole
			m.Segment = (Segment{tree, i})
			m.from = i
			m.nth = len(messages) - before
			if m.nth == 0 {
				in.first = i
			} else {
				messages[len(messages)-1].to = i
			}
			messages = append(messages, m)
			if len(messages) > maxMessages {
				break
			}
		}
		count := len(messages) - before
		if count == 0 {
			return nil, whole.Errorf("is %s with no %s segment, which this job type needs", whole.kind(), r.Segment)
		}
		if len(messages) > maxMessages {
			return nil, fmt.Errorf("the packet has more messages than the limit of %d. Send it in several", maxMessages)
		}
		repeated += count * in.headBytes()
		if len(messages) > 1 && repeated > maxRepeatedBytes {
			return nil, whole.Errorf("makes the packet grow by more than the limit of %d MiB when it is split. Send it in several", maxRepeatedBytes>>20)
		}
	}
	if len(messages) == 0 {
		return nil, fmt.Errorf("the document <%.60s> has no IDOC element, so it is not an IDoc", tree.Elements[0].Name)
	}
	doc.messages = len(messages)
	return messages, nil
}

// Message is one job's share of an IDoc: the segment that begins it, those that
// follow up to the next message, and those that stand before the IDoc's first.
type Message struct {
	// Segment is the one that [Reader.Segment] names.
	Segment Segment
	// IDoc is the place of the message's IDoc in its packet, from 1.
	IDoc int

	in       *instance
	nth      int   // among its IDoc's messages
	from, to int32 // its own elements
}

// Control returns the control record, whose fields are all empty if there is none.
func (m Message) Control() Segment {
	if m.in.control == 0 {
		return Segment{}
	}
	return Segment{m.in.tree, m.in.control}
}

// IsFlat reports whether the message comes from a flat file, whose segments have only the fields of their layouts.
func (m Message) IsFlat() bool { return m.in.file != nil }

// Segments returns the message's segments of a name, at any depth, in order. E1MARAM also finds its definitions, such as E2MARAM005.
func (m Message) Segments(name string) []Segment {
	return collect(collect(nil, m.in.tree, name, m.in.index()+1, m.in.first), m.in.tree, name, m.from, m.to)
}

// Errorf makes an error about the IDoc: "has no plant" becomes "IDoc 17 has no plant (line 3, column 1)".
func (m Message) Errorf(format string, args ...any) error {
	at := m.in.index()
	if m.nth > 0 {
		at = m.from
	}
	name := "the IDoc"
	if number := strings.TrimLeft(m.Control().Field("DOCNUM"), "0"); number != "" {
		name = fmt.Sprintf("IDoc %.40s", number)
	}
	place := charset.Place(m.in.tree.Source, int(m.in.tree.Elements[at].Start))
	return fmt.Errorf("%s %w (%s)", name, fmt.Errorf(format, args...), place)
}

func (m Message) kind() string {
	if kind := m.Control().Field("IDOCTYP"); kind != "" {
		return fmt.Sprintf("of type %.40s", kind)
	}
	if path := m.in.path; len(path) > 1 && m.in.file == nil {
		return fmt.Sprintf("of type %.40s", m.in.tree.Elements[path[len(path)-2]].Name)
	}
	return "of an unnamed type"
}

// Segment is a segment or a control record. The zero Segment has no fields.
type Segment struct {
	tree  *xmltree.Tree
	index int32
}

// Field returns the value of one of the segment's own fields, without padding. An absent one is empty.
func (s Segment) Field(name string) string {
	if s.tree == nil {
		return ""
	}
	return s.tree.ChildText(s.index, name)
}

// Has reports whether the segment has a field, though it may be empty.
func (s Segment) Has(name string) bool { return s.tree != nil && s.tree.Child(s.index, name) != 0 }

// Segments returns the segments of a name below this one, at any depth, in order.
func (s Segment) Segments(name string) []Segment {
	if s.tree == nil {
		return nil
	}
	return collect(nil, s.tree, name, s.index+1, s.tree.Elements[s.index].Next)
}

// isSegment reports whether a name is that of a segment type, or of one of its definitions:
// E1MARAM may be written E2MARAM, and either may be followed by a version of three or six digits.
func isSegment(written, segment string) bool {
	if written == segment {
		return true
	}
	extra := len(written) - len(segment)
	if extra != 0 && extra != 3 && extra != 6 || strings.Trim(written[len(segment):], "0123456789") != "" {
		return false
	}
	// A namespace ends in /, which XML writes as _-.
	digit := strings.LastIndex(segment, "/") + len("/") + 1
	if at := strings.LastIndex(segment, "_-"); at >= 0 {
		digit = at + len("_-") + 1
	}
	return digit < len(segment) && segment[digit] == '1' && (written[digit] == '1' || written[digit] == '2') &&
		written[:digit] == segment[:digit] && written[digit+1:len(segment)] == segment[digit+1:]
}

func collect(found []Segment, tree *xmltree.Tree, name string, from, to int32) []Segment {
	for i := from; i < to; i++ {
		if isSegment(tree.Elements[i].Name, name) {
			found = append(found, Segment{tree, i})
		}
	}
	return found
}
