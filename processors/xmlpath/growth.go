package xmlpath

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The library tells nobody of the texts that its functions make, and some of those grow with the product of two
// of the document's sizes. So each such call gets a check, written in XPath, that runs just before it.

// maxMadeCharacters is shared equally by a path's calls of those functions. A character has up to four bytes.
const maxMadeCharacters = maxTextBytes / 4

// tooLong is no regular expression. Matching against it is the one way in which XPath can stop an evaluation and say why.
const tooLong = "(the text would be too long"

var errGrowth = &LimitError{fmt.Sprintf("an XPath's replace, string-join or translate could make more text than the limit of %d MiB. "+
	"Apply it to shorter texts or to fewer nodes", maxTextBytes>>20)}

var (
	growingCall = regexp.MustCompile(`\b(replace|string-join|translate)\s*\(`)
	// token matches a quoted text, a bracket with the name before it, a comma, or a name.
	token = regexp.MustCompile(`"[^"]*"|'[^']*'|([\pL_][\pL\pN_.-]*)?\s*\(|[\[\]),]|[\pL_][\pL\pN_.-]*`)
)

// argument is a part of a path, as it was written and with its checks.
type argument struct{ plain, checked string }

func (a *argument) add(plain, checked string) {
	a.plain += plain
	a.checked += checked
}

// bracket is one that is open, with what stands in it so far.
type bracket struct {
	opening   string // with the function's name, if it is a call
	arguments []argument
}

// withChecks returns a path that has the same value, but stops before it makes too long a text. The path must be valid.
func withChecks(path string) string {
	calls := len(growingCall.FindAllString(quotedText.ReplaceAllString(path, " "), -1))
	if calls == 0 {
		return path
	}
	open := []bracket{{arguments: make([]argument, 1)}}
	current := func() *argument {
		arguments := open[len(open)-1].arguments
		return &arguments[len(arguments)-1]
	}
	done := 0
	for _, at := range token.FindAllStringIndex(path, -1) {
		current().add(path[done:at[0]], path[done:at[0]])
		done = at[1]
		inner := &open[len(open)-1]
		switch text := path[at[0]:at[1]]; {
		case text == "[", strings.HasSuffix(text, "("):
			open = append(open, bracket{text, make([]argument, 1)})
		case len(open) > 1 && text == ",":
			inner.arguments = append(inner.arguments, argument{})
		case len(open) > 1 && (text == ")" || text == "]"):
			open = open[:len(open)-1]
			current().add(inner.closed(text, maxMadeCharacters/calls))
		default:
			current().add(text, text)
		}
	}
	return open[0].arguments[0].checked + path[done:]
}

// closed returns the whole bracket. A call's check is an empty text in front of the argument that the library evaluates first.
// It evaluates the arguments with their own checks, so the call itself can take them as they were written.
func (b *bracket) closed(closing string, limit int) (plain, checked string) {
	var plains, checkeds []string
	for _, a := range b.arguments {
		plains = append(plains, a.plain)
		checkeds = append(checkeds, a.checked)
	}
	if size, first := greatestSize(strings.TrimSpace(strings.TrimSuffix(b.opening, "(")), checkeds); size != "" {
		check := fmt.Sprintf("substring('', number(%s > %d and matches('', string('%s'))))", size, limit, tooLong)
		checkeds = slices.Clone(plains)
		checkeds[first] = "concat(" + check + ", " + plains[first] + ")"
	}
	return b.opening + strings.Join(plains, ",") + closing, b.opening + strings.Join(checkeds, ",") + closing
}

// greatestSize returns an XPath for the most characters that a call can make, or "" if it needs no check.
// That evaluates every argument, in the same order as the call, and first is the index of the first.
func greatestSize(function string, a []string) (size string, first int) {
	switch {
	case function == "replace" && len(a) == 3:
		return fmt.Sprintf("(string-length(%s) + 1 + 0 * string-length(%s)) * (string-length(%s) + 1)", a[0], a[1], a[2]), 0
	case function == "string-join" && len(a) == 2:
		return fmt.Sprintf("string-length(%s) * count(%s)", a[1], a[0]), 1
	case function == "translate" && len(a) == 3: // the library builds a large table of the characters to be replaced
		return fmt.Sprintf("0 * string-length(%s) + 64 * string-length(%s) + 0 * string-length(%s)", a[0], a[1], a[2]), 0
	}
	return "", 0
}
