package jq

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzJSONIsReadAsTheStandardLibraryReadsIt(f *testing.F) {
	f.Add(`{"a": [1.50, -0, 1e400, "\u00e4\ud83d\ude00", null, true], "a": [1.50, -0, 1e400, "ä😀", null, true], "": {}}`)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := decodeJSON(text)
		if err != nil {
			return
		}
		require.True(t, json.Valid([]byte(text)))
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		var want any
		require.NoError(t, decoder.Decode(&want))
		require.Equal(t, want, got)
	})
}
