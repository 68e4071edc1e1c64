package template_test

import (
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/template"
)

var job = &processors.Job{
	ID: uuid.New(), Queue: "in:a",
	Attributes: map[string]string{"größe": "{id}", "plant": "1000", "up": ".."},
	MoreValues: map[string][]string{"plant": {"2000"}},
}

func expand(t *testing.T, text string) (string, error) {
	t.Helper()
	parsed, err := template.Parse(text)
	require.NoError(t, err)
	return parsed.Expand(job, strings.ToUpper)
}

func TestValuesAreEscapedOnceAndTheTextAroundThemIsKept(t *testing.T) {
	text, err := expand(t, "a{{{größe}}}-{queue}{id}.{{csv}}")
	require.NoError(t, err)
	assert.Equal(t, "a{{ID}}-IN:A"+strings.ToUpper(job.ID.String())+".{csv}", text)
}

func TestAValueThatNamesNoSingleThingFailsTheJobForGoodAndIsNotQuoted(t *testing.T) {
	for text, want := range map[string]string{"{plant}": "attribute plant has 2", "{size}": "no attribute size", "{up}": "one or two dots"} {
		_, err := expand(t, text)
		var verdict *attempt.Verdict
		require.ErrorAs(t, err, &verdict)
		assert.True(t, verdict.Permanent)
		assert.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "1000")
	}
}

func TestABraceThatEnclosesNoNameIsRefused(t *testing.T) {
	for _, text := range []string{"{", "a}", "{}", "{a{b}}", `{"a":1}`, "{1}"} {
		_, err := template.Parse(text)
		assert.ErrorContains(t, err, "write it twice", text)
	}
}
