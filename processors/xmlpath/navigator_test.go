package xmlpath

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnXPathThatRunsAwayIsStopped(t *testing.T) {
	document, err := Parse("<a><empty>" + strings.Repeat("<b/>", 1000) + "</empty><long>" + strings.Repeat("x", 1000) + "</long></a>")
	require.NoError(t, err)
	document.limits = budget{steps: 100_000, bytes: 100_000}
	repeated := "concat(" + strings.Repeat("/a/long, ", 100) + "/a/long)"
	for path, want := range map[string]error{
		"//b[count(//b) = 0]":      errSteps,
		"//b[contains(.., 'x')]":   errSteps,
		repeated:                   errText,
		"//long[contains(., 'x')]": nil,
	} {
		_, err := document.All(path)
		assert.Equal(t, want, err, path)
	}
}

func BenchmarkAnXPathUpToItsLimit(b *testing.B) {
	document, err := Parse("<a>" + strings.Repeat("<b/>", 1000) + "</a>")
	require.NoError(b, err)
	for b.Loop() {
		_, err := document.All("//b[count(//b[count(//b) = 0]) = 1]")
		require.Equal(b, errSteps, err)
	}
}
