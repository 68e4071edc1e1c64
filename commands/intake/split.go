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
	parts = []processors.Part{{Payload: payload}}
	if splitter, ok := t.Processor.(processors.Splitter); ok {
		if parts, err = splitter.Split(payload); err != nil {
			return nil, err
		}
	}
	if len(parts) == 0 {
		return nil, errors.New("the payload holds no message")
	}
	for i := range parts {
		if err := describe(t, &parts[i]); err != nil {
			if len(parts) > 1 {
				err = fmt.Errorf("message %d of %d: %w", i+1, len(parts), err)
			}
			return nil, err
		}
	}
	return parts, nil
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
		part.Attributes = Merged(part.Attributes, extracted)
	}
	return nil
}

// Merged returns the attributes of both; those of more win.
func Merged(base, more map[string]string) map[string]string {
	if len(more) == 0 {
		return base
	}
	all := make(map[string]string, len(base)+len(more))
	maps.Copy(all, base)
	maps.Copy(all, more)
	return all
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
