package redact

import (
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"strings"
)

// escaping is a way to write characters. Writers differ in which characters they
// escape, so a text is read back rather than searched for each spelling of a secret.
type escaping struct {
	escape *regexp.Regexp
	read   func(escape string) string
}

var (
	backslashes = escaping{regexp.MustCompile(`(?i)\\(?:ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|u[0-9a-f]{4}|[\\/"'t])`), readBackslash}
	percents    = escaping{regexp.MustCompile(`%[0-9A-Fa-f]{2}`), readPercent}
	entities    = escaping{regexp.MustCompile(`&#?\w{1,16};`), html.UnescapeString}
)

func readBackslash(escape string) (plain string) {
	if json.Unmarshal([]byte(`"`+escape+`"`), &plain) != nil {
		return escape[1:]
	}
	return plain
}

func readPercent(escape string) string {
	plain, _ := url.PathUnescape(escape) // the pattern admits only valid ones
	return plain
}

// reading is a text with some of its escapes resolved.
type reading struct {
	text   string
	starts []int32 // where each byte, and the end, lies in the original; nil for the original itself
}

func (r reading) place(i int) int {
	if r.starts == nil {
		return i
	}
	return int(r.starts[i])
}

// readings returns a text as it is, and with each kind of escape resolved. JSON is often quoted in JSON, so that is read twice.
func readings(text string) []reading {
	all := []reading{{text: text}}
	for _, steps := range [][]escaping{{backslashes, backslashes}, {percents}, {entities}} {
		last := all[0]
		for _, step := range steps {
			if !step.escape.MatchString(last.text) {
				break
			}
			last = last.resolve(step)
			all = append(all, last)
		}
	}
	return all
}

func (r reading) resolve(e escaping) reading {
	var text strings.Builder
	starts := make([]int32, 0, len(r.text)+1)
	for at := 0; ; {
		from, to := len(r.text), len(r.text)
		found := e.escape.FindStringIndex(r.text[at:])
		if found != nil {
			from, to = at+found[0], at+found[1]
		}
		text.WriteString(r.text[at:from])
		for ; at < from; at++ {
			starts = append(starts, int32(r.place(at)))
		}
		if found == nil {
			return reading{text.String(), append(starts, int32(r.place(at)))}
		}
		plain := e.read(r.text[from:to])
		text.WriteString(plain)
		for range len(plain) {
			starts = append(starts, int32(r.place(from)))
		}
		at = to
	}
}
