package jobtypes

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/matmas"
)

var materials = matmas.Type().Processor.(processors.Splitter)

// splitIDocs makes a processor whose queue may come from an IDoc take a packet as one job per message.
func splitIDocs(p processors.Processor, queue *config.Queue) processors.Processor {
	_, splits := p.(processors.Splitter)
	switch {
	case splits || queue == nil || queue.JSON != "":
		return p
	case queue.XPath != "":
		return splitting{p, splitFunc(idoc.SplitInPlace)}
	case queue.IDoc == "material":
		return splitting{p, materials}
	}
	return splitting{p, splitFunc(perIDoc)}
}

type splitting struct {
	processors.Processor
	processors.Splitter
}

type splitFunc func(processors.Payload) ([]processors.Part, error)

func (f splitFunc) Split(payload processors.Payload) ([]processors.Part, error) { return f(payload) }

func perIDoc(payload processors.Payload) ([]processors.Part, error) {
	messages, err := idoc.Reader{}.Read(payload)
	parts := make([]processors.Part, len(messages))
	for i, m := range messages {
		parts[i] = m.Part("")
	}
	return parts, err
}

// byIDoc returns the value that a payload's messages agree on.
func (r *reading) byIDoc(selector string) (string, error) {
	values, err := r.idocValues(selector)
	if err != nil {
		return "", err
	}
	if r.former && len(values) > 1 {
		return "", errors.New("format 1 split this packet too")
	}
	for _, value := range values {
		if value != values[0] {
			return "", fmt.Errorf("the packet has both %.60q and %.60q as %s. Send its IDocs one by one", values[0], value, selector)
		}
	}
	return values[0], nil
}

func (r *reading) idocValues(selector string) (values []string, _ error) {
	switch selector {
	case "material":
		parts, err := materials.Split(r.payload)
		for _, part := range parts {
			values = append(values, part.Queue)
		}
		return values, err
	case "docnum":
		selector = "EDI_DC40/DOCNUM"
	case "sender":
		selector = "EDI_DC40/SNDPRN"
	}
	name, field, _ := strings.Cut(selector, "/")
	messages, err := idoc.Reader{}.Read(r.payload)
	for _, m := range messages {
		segment := firstSegment(m, name)
		switch {
		case m.IsFlat() && !segment.Has(field):
			return nil, fmt.Errorf("the selector %s cannot work on a flat file, which does not name its fields. "+
				"Send the IDoc as XML, or select material, docnum or sender", selector)
		case idoc.IsMaterialField(field) && !r.former:
			values = append(values, idoc.MaterialNumber(segment.Field(field+"_LONG"), segment.Field(field)))
		default:
			values = append(values, segment.Field(field))
		}
	}
	return values, err
}

func firstSegment(m idoc.Message, name string) idoc.Segment {
	if name == "EDI_DC40" {
		return m.Control()
	}
	if found := m.Segments(name); len(found) > 0 {
		return found[0]
	}
	return idoc.Segment{}
}
