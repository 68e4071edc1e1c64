package jobs

import (
	"cmp"
	"regexp"
	"strings"
)

const maxCauseBytes = 300

// particular matches what tells one occurrence of an error from the next: a word
// with a digit in it, which covers ids, or several joined as in a time or an address.
var particular = regexp.MustCompile(`[\pL_-]*\pN[\pL\pN_-]*(?:[.:+,]\pN[\pL\pN_-]*)*`)

// cause gives what errors have in common that differ only in ids or numbers. It is never empty.
func cause(errorText string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(errorText), "\n")
	line = strings.TrimSpace(particular.ReplaceAllString(withoutNUL(line), "#"))
	if len(line) > maxCauseBytes {
		line = strings.ToValidUTF8(line[:maxCauseBytes], "") + "…"
	}
	return cmp.Or(line, "no error was given")
}

// withoutNUL replaces the one character that an event can hold and PostgreSQL cannot.
func withoutNUL(text string) string {
	if strings.IndexByte(text, 0) < 0 {
		return text
	}
	return strings.ReplaceAll(text, "\x00", "\uFFFD")
}
