package domain

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxNameBytes bounds the name of a queue, job type, node or actor, and an idempotency key.
	maxNameBytes = 512
	// MaxTextBytes bounds an error text or a reason.
	MaxTextBytes = 4096
)

// CheckName says why a name cannot be used. What is its kind, such as "queue name".
func CheckName(what, name string) error {
	if name == "" {
		return fmt.Errorf("the %s is empty", what)
	}
	if len(name) > maxNameBytes {
		return fmt.Errorf("the %s %.40q… has %d bytes; the limit is %d", what, name, len(name), maxNameBytes)
	}
	for i, r := range name {
		if r == utf8.RuneError && !strings.HasPrefix(name[i:], string(utf8.RuneError)) {
			return fmt.Errorf("the %s %q is not valid UTF-8 at byte %d", what, name, i+1)
		}
		if unicode.IsControl(r) {
			return fmt.Errorf("the %s %q has the control character %U at byte %d", what, name, r, i+1)
		}
	}
	return nil
}

// CleanText makes any text fit to store in an event: valid UTF-8 whose only
// control characters are tabs and line ends, cut to MaxTextBytes.
func CleanText(text string) string {
	const ellipsis = "…"
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r' {
			return utf8.RuneError
		}
		return r
	}, text[:min(len(text), 2*MaxTextBytes)])
	if len(text) <= MaxTextBytes {
		return text
	}
	return strings.ToValidUTF8(text[:MaxTextBytes-len(ellipsis)], "") + ellipsis
}
