package jobs

import (
	"cmp"
	"regexp"
	"strings"
)

const maxCauseBytes = 300

// causeColumns say since when a head has failed with its present cause.
const causeColumns = `
	ALTER TABLE jobs_unfinished ADD COLUMN caused_at timestamptz;
	ALTER TABLE queues ADD COLUMN caused_at timestamptz;`

// amount matches what differs between jobs that have the same fault. Hosts, statuses and codes tell faults apart, and stay.
var amount = regexp.MustCompile(`\b\d+ (bytes|times)\b`)

// cause returns what the summaries of one fault have in common. It is never empty.
func cause(summary string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(summary), "\n")
	line = strings.TrimSpace(amount.ReplaceAllString(WithoutNUL(line), "# $1"))
	if len(line) > maxCauseBytes {
		line = strings.ToValidUTF8(line[:maxCauseBytes], "") + "…"
	}
	return cmp.Or(line, "no error was given")
}

// WithoutNUL replaces the one character that an event can hold and PostgreSQL cannot.
func WithoutNUL(text string) string {
	if strings.IndexByte(text, 0) < 0 {
		return text
	}
	return strings.ReplaceAll(text, "\x00", "\uFFFD")
}
