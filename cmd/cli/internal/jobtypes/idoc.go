package jobtypes

import (
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/internal/config"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/matmas"
)

var materials = matmas.Type().Processor.(processors.Splitter)

// splitIDocs makes a processor whose queue comes from an IDoc take a packet as one job per message.
func splitIDocs(p processors.Processor, queue *config.Queue) processors.Processor {
	if _, splits := p.(processors.Splitter); splits || queue == nil || queue.IDoc == "" {
		return p
	}
	if queue.IDoc == "material" {
		return splitting{p, materials}
	}
	return splitting{p, perIDoc{}}
}

type splitting struct {
	processors.Processor
	processors.Splitter
}

type perIDoc struct{}

func (perIDoc) Split(payload processors.Payload) ([]processors.Part, error) {
	messages, err := idoc.Reader{}.Read(payload)
	parts := make([]processors.Part, len(messages))
	for i, m := range messages {
		parts[i] = m.Part("")
	}
	return parts, err
}

// fromIDoc gives the value that a payload's messages agree on.
func fromIDoc(selector string, payload processors.Payload) (string, error) {
	values, err := idocValues(selector, payload)
	if err != nil {
		return "", err
	}
	for _, value := range values {
		if value != values[0] {
			return "", fmt.Errorf("the packet has both %.60q and %.60q as %s. Send its IDocs one by one", values[0], value, selector)
		}
	}
	return values[0], nil
}

func idocValues(selector string, payload processors.Payload) (values []string, err error) {
	switch selector {
	case "material":
		parts, err := materials.Split(payload)
		for _, part := range parts {
			values = append(values, part.Queue)
		}
		return values, err
	case "docnum":
		selector = "EDI_DC40/DOCNUM"
	case "sender":
		selector = "EDI_DC40/SNDPRN"
	}
	segment, field, _ := strings.Cut(selector, "/")
	messages, err := idoc.Reader{}.Read(payload)
	for _, m := range messages {
		var from idoc.Segment
		if segment == "EDI_DC40" {
			from = m.Control()
		} else if found := m.Segments(segment); len(found) > 0 {
			from = found[0]
		}
		values = append(values, from.Field(field))
	}
	return values, err
}
