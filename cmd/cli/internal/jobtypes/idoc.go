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
	return strings.HasPrefix(strings.TrimSpace(text), "EDI_DC40")
}

// byIDoc returns the value that a payload's messages agree on, each in its first such segment.
func (r *reading) byIDoc(selector string) (string, error) {
	values, err := r.idocValues(selector, firstSegment)
	if err != nil {
		return "", err
	}
	if r.former && len(values) > 1 {
		return "", unclearError{errors.New("format 1 split this packet too")}
	}
	for _, value := range values {
		if value != values[0] {
			return "", unclearError{fmt.Errorf("the packet has both %.60q and %.60q as %s. Send its IDocs one by one", values[0], value, selector)}
		}
	}
	return values[0], nil
}

func (r *reading) allByIDoc(selector string) ([]string, error) {
	return r.idocValues(selector, allSegments)
}

func (r *reading) idocValues(selector string, segments func(idoc.Message, string) []idoc.Segment) (values []string, err error) {
	switch selector {
	case "material":
		values, err = matmas.Numbers(r.payload)
		if err != nil && len(values) > 0 {
			return nil, unclearError{err}
		}
		return values, err
	case "docnum":
		selector = "EDI_DC40/DOCNUM"
	case "sender":
		selector = "EDI_DC40/SNDPRN"
	}
	if r.idocs == nil {
		if r.idocs, err = (idoc.Reader{}).Read(r.payload); err != nil {
			return nil, err
		}
	}
	name, field, _ := strings.Cut(selector, "/")
	material := idoc.IsMaterialField(field) && !r.former
	for _, m := range r.idocs {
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
