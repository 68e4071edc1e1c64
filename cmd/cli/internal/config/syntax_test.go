package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAValueThatNeedsQuotesIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		"schedules:\n  s:\n    cron: */5 * * * *\n":      "line 3: a value that begins with * needs quotes",
		"schedules:\n  s:\n    cron: * * * * *\n":        "line 3: a value that begins with * needs quotes",
		"schedules:\n  s: {type: t, cron: @daily}\n":     "line 2: a value that begins with @ needs quotes",
		"sources:\n  s:\n    url: x\n    match: *.xml\n": "line 4: a value that begins with * needs quotes",
	} {
		_, err := parse("f.yaml", []byte(text))
		assert.ErrorContains(t, err, want, text)
	}
}
