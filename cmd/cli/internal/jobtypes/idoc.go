package jobtypes

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/matmas"
)

func isFlat(payload processors.Payload) bool {
	text, _ := payload.Text() // whoever reads it next reports that
	return isFlatText(text)
}

func isFlatText(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "EDI_DC40") }

// byIDoc returns the value that a payload's messages agree on, each in its first such segment.
func (p *parsedPayload) byIDoc(selector string) (string, error) {
	values, err := p.idocValues(selector, firstSegment)
	if err != nil {
		return "", err
	}
	if p.former && len(values) > 1 {
		return "", unclearError{errors.New("format 1 split this packet too")}
	}
	for _, value := range values {
		if value != values[0] {
			return "", unclearError{fmt.Errorf("the packet has both %.60q and %.60q as %s. Send its IDocs one by one", values[0], value, selector)}
		}
	}
	return values[0], nil
}

func (p *parsedPayload) allByIDoc(selector string) ([]string, error) {
	return p.idocValues(selector, allSegments)
}

func (p *parsedPayload) idocValues(selector string, segments func(idoc.Message, string) []idoc.Segment) (values []string, err error) {
	switch selector {
	case "material":
		values, err = matmas.Numbers(p.payload)
		if err != nil && len(values) > 0 {
			return nil, unclearError{err}
		}
		return values, err
	case "docnum":
		selector = "EDI_DC40/DOCNUM"
	case "sender":
		selector = "EDI_DC40/SNDPRN"
	}
	if p.idocs == nil {
		if p.idocs, err = (idoc.Reader{}).Read(p.payload); err != nil {
			return nil, err
		}
	}
	name, field, _ := strings.Cut(selector, "/")
	material := idoc.IsMaterialField(field) && !p.former
	for _, m := range p.idocs {
		for _, segment := range segments(m, name) {
			switch {
			case m.IsFlat() && !segment.Has(field):
				return nil, fmt.Errorf("the selector %s cannot work on a flat file, which does not name its fields. "+
					"Send the IDoc as XML, or select material, docnum or sender", selector)
			case material:
				values = append(values, idoc.MaterialNumber(segment.Field(field+"_LONG"), segment.Field(field)))
			default:
				values = append(values, segment.Field(field))
			}
		}
	}
	return values, nil
}

func allSegments(m idoc.Message, name string) []idoc.Segment {
	if name == "EDI_DC40" {
		return []idoc.Segment{m.Control()}
	}
	return m.Segments(name)
}

// firstSegment returns one segment, which has no fields if the message has none of that name.
func firstSegment(m idoc.Message, name string) []idoc.Segment {
	return append(allSegments(m, name), idoc.Segment{})[:1]
}
