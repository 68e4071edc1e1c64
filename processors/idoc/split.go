package idoc

import (
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/processors"
)

// Split returns a part per message, without a queue. It makes a Reader a [processors.Splitter].
func (r Reader) Split(payload processors.Payload) ([]processors.Part, error) {
	messages, err := r.Read(payload)
	parts := make([]processors.Part, len(messages))
	for i, m := range messages {
		if err := r.CheckFields(m); err != nil {
			return nil, err
		}
		parts[i] = m.Part("")
	}
	return parts, err
}

// SplitAny is [Reader.Split] for a job type that takes other payloads too. It returns those as they are.
func (r Reader) SplitAny(payload processors.Payload) ([]processors.Part, error) {
	parts, err := r.Split(payload)
	if err != nil && !claimsToBeIDoc(payload) {
		return []processors.Part{{Payload: payload}}, nil
	}
	return parts, err
}

// claimsToBeIDoc tells a damaged IDoc from another format.
func claimsToBeIDoc(payload processors.Payload) bool {
	text, err := payload.Text()
	if err != nil {
		text = string(payload.Data)
	}
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "<") {
		return strings.Contains(text, "<IDOC ") || strings.Contains(text, "<IDOC>")
	}
	return strings.HasPrefix(text, controlRecord)
}

// Subdivide replaces each part of a packet by those that split makes of it, within the limits of one packet.
func Subdivide(parts []processors.Part, split func(processors.Part) ([]processors.Part, error)) (all []processors.Part, _ error) {
	grown := 0
	for i, part := range parts {
		pieces, err := split(part)
		if err != nil && len(parts) > 1 {
			err = fmt.Errorf("message %d of %d: %w", i+1, len(parts), err)
		}
		if err != nil {
			return nil, err
		}
		grown -= len(part.Payload.Data)
		for _, piece := range pieces {
			grown += len(piece.Payload.Data)
			piece.Acknowledger = nil // it knows only its own IDoc
			all = append(all, piece)
		}
		if len(all) > maxMessages || grown > maxRepeatedBytes {
			return nil, fmt.Errorf("the packet has more than %d messages, or grows by more than %d MiB when it is split. Send it in several",
				maxMessages, maxRepeatedBytes>>20)
		}
	}
	all[0].Acknowledger = parts[0].Acknowledger
	return all, nil
}
