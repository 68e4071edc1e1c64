package commands

import (
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/processors"
)

// QueueOf gives the queue that a job type works out for a payload, which may be
// none. It refuses a payload that the type cannot read, or that is not one message.
func QueueOf(types Types, jobType string, payload processors.Payload) (string, error) {
	t, known := types.Type(jobType)
	if !known {
		return "", unknownType(types, jobType)
	}
	part, err := single(t, payload)
	return part.Queue, err
}

func single(t processors.Type, payload processors.Payload) (processors.Part, error) {
	parts, err := split(t, payload)
	if err == nil && len(parts) > 1 {
		err = fmt.Errorf("the payload holds %d messages; it must hold one", len(parts))
	}
	if err != nil {
		return processors.Part{}, &Error{Invalid, err}
	}
	return parts[0], nil
}

func unknownType(types Types, name string) error {
	return refuse(NotFound, "there is no job type %.100q. The job types are: %s", name, strings.Join(types.Names(), ", "))
}
