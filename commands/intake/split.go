package intake

import (
	"errors"
	"fmt"
	"maps"

	"github.com/jobledger/jobledger/processors"
)

// Split runs a job type's own code on a payload: one part per job, each with its queue and attributes.
func Split(t processors.Type, payload processors.Payload) (parts []processors.Part, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the job type %s cannot read the payload: it panicked: %v", t.Name, cause)
		}
	}()
	pieces := []processors.Payload{payload}
	if t.Split != nil {
		if pieces, err = t.Split(payload); err != nil {
			return nil, err
		}
	}
	if parts, err = partsOf(t.Processor, pieces); err != nil {
		return nil, err
	}
	if len(parts) == 0 {
		return nil, errors.New("the payload holds no message")
	}
	for i := range parts {
		if err := describe(t, &parts[i]); err != nil {
			return nil, inPart(err, i, len(parts))
		}
	}
	return parts, nil
}

func partsOf(processor processors.Processor, payloads []processors.Payload) ([]processors.Part, error) {
	splitter, splits := processor.(processors.Splitter)
	all := make([]processors.Part, 0, len(payloads))
	for i, payload := range payloads {
		if !splits {
			all = append(all, processors.Part{Payload: payload})
			continue
		}
		parts, err := splitter.Split(payload)
		if err != nil {
			return nil, inPart(err, i, len(payloads))
		}
		all = append(all, parts...)
	}
	return all, nil
}

func inPart(err error, index, of int) error {
	if of == 1 {
		return err
	}
	return fmt.Errorf("message %d of %d: %w", index+1, of, err)
}

func describe(t processors.Type, part *processors.Part) (err error) {
	if t.Queue != nil {
		if part.Queue, err = t.Queue(part.Payload); err != nil {
			return err
		}
		if part.Queue == "" {
			return fmt.Errorf("the job type %s finds no queue in the payload", t.Name)
		}
	}
	if t.Attributes != nil {
		extracted, err := t.Attributes(part.Payload)
		if err != nil {
			return err
		}
		*part = WithAttributes(*part, extracted)
	}
	if t.AttributeValues != nil {
		extracted, err := t.AttributeValues(part.Payload)
		if err != nil {
			return err
		}
		*part = withValues(*part, extracted)
	}
	return nil
}

// WithAttributes returns a part with further attributes, which replace those of the same names.
// It changes no map, since a splitter may share one among its parts.
func WithAttributes(part processors.Part, attributes map[string]string) processors.Part {
	if len(attributes) == 0 {
		return part
	}
	all := make(map[string]string, len(part.Attributes)+len(attributes))
	maps.Copy(all, part.Attributes)
	maps.Copy(all, attributes)
	part.Attributes = all
	part.MoreValues = maps.Clone(part.MoreValues)
	for name := range attributes {
		delete(part.MoreValues, name)
	}
	return part
}

func withValues(part processors.Part, attributes map[string][]string) processors.Part {
	first := make(map[string]string, len(attributes))
	more := map[string][]string{}
	for name, values := range attributes {
		if len(values) > 0 {
			first[name] = values[0]
		}
		if len(values) > 1 {
			more[name] = values[1:]
		}
	}
	part = WithAttributes(part, first)
	if len(more) > 0 {
		maps.Copy(more, part.MoreValues)
		part.MoreValues = more
	}
	return part
}

// Single is Split for a payload that has to be one message.
func Single(t processors.Type, payload processors.Payload) (processors.Part, error) {
	parts, err := Split(t, payload)
	if err != nil {
		return processors.Part{}, err
	}
	if len(parts) > 1 {
		return processors.Part{}, fmt.Errorf("the payload holds %d messages; it must hold one", len(parts))
	}
	return parts[0], nil
}
