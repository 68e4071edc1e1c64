package domain

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnErrorWithoutASummaryShowsOnlyTheWordsThatJobledgerWrote(t *testing.T) {
	for text, want := range map[string]string{
		"exit status 3: no customer Ann\nThe output ended with:\nAnn": "exit status 3",
		"signal: killed: Ann": "signal: killed",
		"timed out after 1m30s: the program was stopped: Ann":                     "timed out after 1m30s",
		"POST https://mes:8443 answered 422 Unprocessable Entity: Ann":            "POST https://mes:8443 answered 422 Unprocessable Entity",
		"POST https://mes answered 599: Ann":                                      "POST https://mes answered 599",
		"POST http://[::1]:80 got no reply: malformed HTTP response \"Ann\"":      "POST http://[::1]:80 got no reply",
		"no connection to https://mes: dial tcp 10.0.0.7:443: connection refused": "no connection to https://mes: connection refused",
		`ERROR: invalid input syntax for type integer: "Ann" (SQLSTATE 22P02)`:    "PostgreSQL answered SQLSTATE 22P02",
		"panic: Ann":                                   "the processor panicked",
		"cancelled by customer Ann":                    "cancelled by an operator",
		"exit status 4711 for Ann":                     "the processor returned an error",
		"Ann earns 70000":                              "the processor returned an error",
		"the job's node died 2 times while running it": "the job's node died 2 times while running it",
	} {
		failed := &JobFailed{Error: text}
		assert.Equal(t, want, failed.ErrorSummary())
		assert.Equal(t, &JobFailed{Error: want}, WithoutErrorText(failed))
		assert.Equal(t, &JobReportedLate{Error: want}, WithoutErrorText(&JobReportedLate{Error: text}))
		assert.Equal(t, text, failed.Error, "readers share events")
	}
}

func TestAProcessorThatFormat1GaveUpCountsAsAbandoned(t *testing.T) {
	const text = "timed out, and the processor had not returned 5s later. It may still be running; restart the job once it cannot be"
	var old, quoting Job
	old.fail(&JobFailed{Error: text})
	assert.True(t, old.Abandoned)
	quoting.fail(&JobFailed{Error: "exit status 1: " + text, Summary: "exit status 1"})
	assert.False(t, quoting.Abandoned)
}
