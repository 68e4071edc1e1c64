package idoc

import (
	"fmt"
	"slices"

	"github.com/jobledger/jobledger/processors"
)

// SplitInPlace returns a part per IDoc of an XML packet, and any other payload as it is. Unlike
// [Message.Part] it keeps what stands around the IDoc, such as a SOAP envelope with its header,
// so a path from the root finds in each part what it would find in a packet of that IDoc alone.
func SplitInPlace(payload processors.Payload) ([]processors.Part, error) {
	doc, err := Reader{}.parse(payload)
	if err != nil || doc.file != nil || !doc.hasIDoc() {
		return []processors.Part{{Payload: payload}}, nil // it is no IDoc, and its job type says what else it must be
	}
	messages, err := Reader{}.messages(doc)
	if err != nil {
		return nil, err
	}
	if len(messages) == 1 {
		return []processors.Part{messages[0].part("", payload)}, nil
	}
	around, err := surroundings(messages)
	if err != nil {
		return nil, err
	}
	parts := make([]processors.Part, len(messages))
	for i, m := range messages {
		e := doc.tree.Elements[m.in.index()]
		data := slices.Concat(around.before, []byte(doc.tree.Source[e.Start:e.End]), around.after)
		parts[i] = m.part("", processors.Payload{ContentType: xmlType, Data: data})
	}
	return parts, nil
}

func (d *document) hasIDoc() bool {
	for range d.tree.Find("IDOC") {
		return true
	}
	return false
}

// frame is a packet's text before its first IDoc and after its last.
type frame struct{ before, after []byte }

func surroundings(messages []Message) (frame, error) {
	tree := messages[0].in.tree
	for i, m := range messages[1:] {
		previous := messages[i].in
		if tree.Elements[previous.index()].Next != m.in.index() || !slices.Equal(previous.path[:len(previous.path)-1], m.in.path[:len(m.in.path)-1]) {
			return frame{}, m.Errorf("does not follow the one before it in the same element, so the packet cannot be split for an XPath. " +
				"Send its IDocs one by one, or use an idoc selector")
		}
	}
	root, first, last := tree.Elements[0], tree.Elements[messages[0].in.index()], tree.Elements[messages[len(messages)-1].in.index()]
	f := frame{[]byte(xmlDeclaration + tree.Source[root.Start:first.Start]), []byte(tree.Source[last.End:root.End])}
	if len(messages)*(len(f.before)+len(f.after)) > maxRepeatedBytes {
		return frame{}, fmt.Errorf("the packet grows by more than the limit of %d MiB when it is split. Send it in several", maxRepeatedBytes>>20)
	}
	return f, nil
}
