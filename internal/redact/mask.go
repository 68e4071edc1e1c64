package redact

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// Blot stands in place of a secret.
	Blot = "***"
	// ShortestSecret is the fewest characters that are masked. Shorter values would blot out ordinary words.
	ShortestSecret = 6
	// ShortestPathSecret is the fewest characters at which a part of a URL's path may be a token.
	ShortestPathSecret = 16
)

// Mask blots out secrets. The zero value knows none.
type Mask struct{ forms []string }

// NewMask returns a mask for secrets, and for each line of one that has several. It finds
// them as they are, and as a URL, a quoted string, JSON, XML or HTML writes them.
func NewMask(secrets ...string) Mask {
	var forms []string
	for _, secret := range secrets {
		for _, part := range append(strings.Split(secret, "\n"), secret) {
			part = strings.TrimSpace(part)
			if utf8.RuneCountInString(part) < ShortestSecret {
				continue
			}
			quoted := strconv.Quote(part)
			forms = append(forms, part, url.QueryEscape(part), url.PathEscape(part), quoted[1:len(quoted)-1])
		}
	}
	slices.Sort(forms)
	return Mask{slices.Compact(forms)}
}

// Text returns the text without secrets. Secrets that overlap become one blot.
func (m Mask) Text(text string) string { return m.Piece(text, false, false) }

// Piece is Text for a piece of a longer text. Where it was cut, the rest of a secret is masked too.
func (m Mask) Piece(text string, cutAtStart, cutAtEnd bool) string {
	if len(m.forms) == 0 {
		return text
	}
	var hidden []bool
	for _, r := range readings(text) {
		m.find(r.text, cutAtStart, cutAtEnd, func(from, to int) {
			if hidden == nil {
				hidden = make([]bool, len(text))
			}
			for i := r.place(from); i < r.place(to); i++ {
				hidden[i] = true
			}
		})
	}
	if hidden == nil {
		return text
	}
	var out strings.Builder
	for i := range len(text) {
		switch {
		case !hidden[i]:
			out.WriteByte(text[i])
		case i == 0 || !hidden[i-1]:
			out.WriteString(Blot)
		}
	}
	return out.String()
}

func (m Mask) find(text string, cutAtStart, cutAtEnd bool, hide func(from, to int)) {
	for _, form := range m.forms {
		hiddenTo := 0
		for at := 0; ; at++ {
			next := strings.Index(text[at:], form)
			if next < 0 {
				break
			}
			at += next
			hide(max(at, hiddenTo), at+len(form))
			hiddenTo = at + len(form)
		}
		for n := 1; n < len(form) && n <= len(text); n++ {
			if cutAtStart && strings.HasSuffix(form, text[:n]) {
				hide(0, n)
			}
			if cutAtEnd && strings.HasPrefix(form, text[len(text)-n:]) {
				hide(len(text)-n, len(text))
			}
		}
	}
}
