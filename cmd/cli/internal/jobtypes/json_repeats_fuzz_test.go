package jobtypes

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/processors"
)

func FuzzWithoutItsRepeatsJSONReadsAsItsLastKeysDo(f *testing.F) {
	f.Add(`{"a": 1, "b": {"c": "{", "c": [{"d": 1, "\u0064": 2}]}, "a": {"e": 1, "e": 1} }`)
	f.Fuzz(func(t *testing.T, text string) {
		r := &parsedPayload{payload: processors.Payload{Data: []byte(text)}}
		var want, got any
		if !utf8.ValidString(text) || json.Unmarshal([]byte(text), &want) != nil || r.readJSON() != nil {
			return
		}
		first, last := withoutRepeats(r.json, r.repeats, 0), withoutRepeats(r.json, r.repeats, len(r.repeats))
		require.True(t, jsontext.Value(first).IsValid(jsontext.AllowInvalidUTF8(true)), first)
		require.NoError(t, json.Unmarshal([]byte(last), &got), last)
		require.Equal(t, want, got)
	})
}
