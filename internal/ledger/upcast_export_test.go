package ledger

import (
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

// RaiseVersion gives an event type another version until the test ends, as a later release would.
func RaiseVersion(t *testing.T, eventType string, step func(jsontext.Value) (jsontext.Value, error)) {
	before := upcasters[eventType]
	upcasters[eventType] = append(before[:len(before):len(before)], step)
	t.Cleanup(func() { upcasters[eventType] = before })
}
