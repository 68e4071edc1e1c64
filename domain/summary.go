package domain

import (
	"regexp"
	"strings"
)

// An error has two texts. The whole one may quote a program, a reply or a payload, so it is
// content, as a log is. Its summary is Jobledger's own words, such as an exit status, or a host
// and an HTTP status. Everyone who sees a job may read the summary, and causes are grouped by it.

// ErrorSummary returns the failure in Jobledger's own words.
func (f *JobFailed) ErrorSummary() string { return errorSummary(f.Summary, f.Error) }

// ErrorSummary returns the reported error in Jobledger's own words, or "" if there was none.
func (f *JobReportedLate) ErrorSummary() string { return errorSummary(f.Summary, f.Error) }

func errorSummary(recorded, errorText string) string {
	if recorded != "" {
		return recorded
	}
	return SummaryOf(errorText)
}

// WithoutErrorText returns the fact with its error's summary in place of the whole text.
// It leaves its argument unchanged.
func WithoutErrorText(fact Fact) Fact {
	switch f := fact.(type) {
	case *JobFailed:
		shown := *f
		shown.Error = f.ErrorSummary()
		return &shown
	case *JobReportedLate:
		shown := *f
		shown.Error = f.ErrorSummary()
		return &shown
	}
	return fact
}

const origin = `https?://[\w.:\[\]-]*[\w\]]`

// knownErrors finds the words of Jobledger in an error that was recorded without a summary.
var knownErrors = []struct {
	pattern *regexp.Regexp
	summary string
}{
	{regexp.MustCompile(`^timed out after (\d[\d.hmsµn]*)`), "timed out after $1"},
	{regexp.MustCompile(`^(timed out), and the processor had not returned`), "$1, and the processor did not return"},
	{regexp.MustCompile(`^(exit status \d{1,3}|signal: [a-z ]{1,30})(?::|$)`), "$1"},
	{regexp.MustCompile(`^cannot start the command: `), "cannot start the command"},
	{regexp.MustCompile(`^(POST ` + origin + ` answered \d{3}(?: [A-Z][A-Za-z -]{0,30})?)(?:[:,.]|$)`), "$1"},
	{regexp.MustCompile(`^(POST ` + origin + ` got no reply): `), "$1"},
	{regexp.MustCompile(`^(no connection to ` + origin + `): .*(connection refused|no such host|i/o timeout)$`), "$1: $2"},
	{regexp.MustCompile(`^(no connection to ` + origin + `): `), "$1"},
	{regexp.MustCompile(`^panic: `), "the processor panicked"},
	{regexp.MustCompile(`^cancelled by `), "cancelled by an operator"},
	{regexp.MustCompile(`^(the job's database connection was lost \d+ times in a row)`), "$1"},
	{regexp.MustCompile(`^the job's node died \d+ times while running it(, the last time with no other job beside it)?$`), "$0"},
	{regexp.MustCompile(`^the payload has \d+ bytes, and job type \S+ blacklists those above \d+$`), "$0"},
	{regexp.MustCompile(`^taken back from agent "[^"]+", which may have run it and the jobs behind it$`), "$0"},
	{regexp.MustCompile(`\(SQLSTATE ([0-9A-Z]{5})\)$`), "PostgreSQL answered SQLSTATE $1"},
}

// SummaryOf returns the summary of an error that was recorded without one, as in
// format 1 of the ledger and in the reports of agents that write that format.
func SummaryOf(errorText string) string {
	if errorText == "" {
		return ""
	}
	for _, known := range knownErrors {
		if match := known.pattern.FindStringSubmatchIndex(errorText); match != nil {
			return string(known.pattern.ExpandString(nil, known.summary, errorText, match))
		}
	}
	return "the processor returned an error"
}

// SaysAbandoned reports whether an error that was recorded without a summary is that of
// a processor which never returned. Format 1 of the ledger has no field for that.
func SaysAbandoned(errorText string) bool {
	return strings.Contains(errorText, ", and the processor had not returned ")
}
