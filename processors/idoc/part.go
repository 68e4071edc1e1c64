package idoc

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc/soap"
)

const (
	xmlType        = "text/xml; charset=utf-8"
	xmlDeclaration = `<?xml version="1.0" encoding="UTF-8"?>`
)

// Part makes the message a job in a queue, for a [processors.Splitter].
//
// Its payload is the one that was read if that held no other message and no envelope,
// and otherwise a document of its own. Its attributes are idoc (DOCNUM), sender (SNDPRN)
// and, for a test IDoc, test. Its key recognises a resent IDoc by SNDPOR, SNDPRN, MANDT,
// DOCNUM, TEST and the data segments; an IDoc without DOCNUM has none. Calls on the
// messages of one payload must not overlap.
func (m Message) Part(queue string) processors.Part { return m.part(queue, m.payload()) }

func (m Message) part(queue string, payload processors.Payload) processors.Part {
	control := m.Control()
	part := processors.Part{Payload: payload, Queue: queue, Attributes: make(map[string]string, 2)}
	if m.IDoc == 1 && m.nth == 0 && m.in.tree.Elements[0].Name == "Envelope" {
		part.Acknowledger = soap.PacketOf(m.in.tree)
	}
	if m.IsTest() {
		part.Attributes["test"] = "X"
	}
	if sender := control.Field("SNDPRN"); sender != "" {
		part.Attributes["sender"] = strings.Clone(sender)
	}
	number := control.Field("DOCNUM")
	if short := strings.TrimLeft(number, "0"); short != "" {
		part.Attributes["idoc"] = strings.Clone(number)
		if m.in.key == "" {
			identity := []string{control.Field("SNDPOR"), control.Field("SNDPRN"), control.Field("MANDT"), short}
			if m.IsTest() { // or the real IDoc would be taken for its test's duplicate
				identity = append(identity, "test")
			}
			m.in.key = m.in.digest(identity...)
		}
		part.Key = m.in.key + "/" + strconv.Itoa(m.nth)
	}
	return part
}

// digest hashes the data, and not how it is laid out, encoded or wrapped.
func (in *instance) digest(identity ...string) string {
	data := make([]byte, 0, 2048)
	text := func(s string) { data = append(binary.AppendUvarint(data, uint64(len(s))), s...) }
	for _, value := range identity {
		text(value)
	}
	tree := in.tree
	if in.file != nil && in.file.keyed != nil {
		tree = in.file.keyed
	}
	var walk func(parent int32)
	walk = func(parent int32) {
		for i := range tree.Children(parent) {
			e := &tree.Elements[i]
			if i == in.control || e.Text == "" && e.Next == i+1 { // an empty field is the same as none
				continue
			}
			text(e.Name)
			text(e.Text)
			walk(i)
			text("")
		}
	}
	walk(in.index())
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

func (m Message) payload() processors.Payload {
	in := m.in
	if enveloped := len(in.path) > 2; in.messages == 1 && !enveloped {
		return in.payload
	}
	head, own := in.source(in.index()+1, in.first), in.source(m.from, m.to)
	if in.control >= in.first && (in.control < m.from || in.control >= m.to) {
		head = in.source(in.control, in.tree.Elements[in.control].Next) + head
	}
	if in.file != nil {
		return in.file.payload(head + own)
	}
	if in.opening == "" {
		in.opening = in.startTags()
	}
	data := make([]byte, 0, len(in.opening)+len(head)+len(own)+64)
	data = append(append(append(data, in.opening...), head...), own...)
	for _, i := range slices.Backward(in.path[max(len(in.path)-2, 0):]) {
		name, _ := in.tree.Tag(i)
		data = append(append(append(data, "</"...), name...), '>')
	}
	return processors.Payload{ContentType: xmlType, Data: data}
}

// source returns the text of the siblings whose elements are those from one index up to another.
func (in *instance) source(from, to int32) string {
	if from >= to {
		return ""
	}
	elements, last := in.tree.Elements, from
	for elements[last].Next < to {
		last = elements[last].Next
	}
	return in.tree.Source[elements[from].Start:elements[last].End]
}

// headBytes is the most that each of the IDoc's messages repeats.
func (in *instance) headBytes() int {
	size := len(in.source(in.index()+1, in.first))
	if in.control >= in.first {
		size += len(in.source(in.control, in.tree.Elements[in.control].Next))
	}
	for _, i := range in.path {
		size += int(in.tree.Elements[i].Content - in.tree.Elements[i].Start)
	}
	return size
}

// startTags opens the IDOC and its parent, which takes over the namespaces of an envelope around it.
func (in *instance) startTags() string {
	tags := xmlDeclaration
	attributes := map[string]string{}
	for depth, i := range in.path {
		kept := depth >= len(in.path)-2
		name, own := in.tree.Tag(i)
		for _, written := range own {
			if key, _, _ := strings.Cut(written, "="); kept || strings.HasPrefix(key, "xmlns") {
				attributes[strings.TrimSpace(key)] = written
			}
		}
		if kept {
			tags += "<" + strings.Join(append([]string{name}, slices.Sorted(maps.Values(attributes))...), " ") + ">"
			clear(attributes)
		}
	}
	return tags
}
