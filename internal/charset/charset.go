// Package charset turns bytes into text by what they declare. It never guesses an encoding.
package charset

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Of returns the charset that a content type names, if any.
func Of(contentType string) string {
	if !strings.Contains(contentType, ";") {
		return ""
	}
	_, parameters, _ := mime.ParseMediaType(contentType) // one that is unreadable names none
	return parameters["charset"]
}

// Named returns the encoding of a charset. For UTF-8, for its subset ASCII and for no label, that is encoding.Nop.
func Named(label string) (encoding.Encoding, error) {
	switch strings.ToLower(label) {
	case "", "utf-8", "utf8", "us-ascii", "ascii":
		return encoding.Nop, nil
	}
	named, err := htmlindex.Get(label)
	if err != nil {
		return nil, fmt.Errorf("the charset %.40q is not known. Use UTF-8, or a name such as ISO-8859-1 or Shift_JIS", label)
	}
	return named, nil
}

// Decode returns data as text: by its byte order mark, else by the charset that
// label names, else as UTF-8. An error names the first place that is not valid.
func Decode(data []byte, label string) (string, error) {
	named, err := Named(label)
	if err != nil {
		return "", err
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(named.NewDecoder()), data) // String would copy it several times
	if err != nil {
		return "", fmt.Errorf("the text cannot be decoded: %w", err)
	}
	text := string(decoded)
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", fmt.Errorf("%s: text has no NUL character, and UTF-16 needs a byte order mark. Save it as UTF-8", Place(text, at))
	}
	if !utf8.ValidString(text) {
		at := firstInvalid(text)
		return "", fmt.Errorf("%s: the byte 0x%02X is not UTF-8. Save the text as UTF-8", Place(text, at), text[at])
	}
	// A decoder puts U+FFFD for what it cannot read. In UTF-8, which passes through, that is a character like any other.
	if at := strings.Index(text, "\uFFFD"); at >= 0 && !bytes.HasSuffix(data, decoded) {
		return "", fmt.Errorf("%s: a byte is not valid in the encoding that the text declares. Save the text as UTF-8", Place(text, at))
	}
	return text, nil
}

// NewReader reads a stream as UTF-8, or as its byte order mark says. It does not check that the text is valid.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

func firstInvalid(text string) int {
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\uFFFD") {
			return at
		}
	}
	return -1
}

// Place names the line and column of a byte in text.
func Place(text string, offset int) string {
	before := text[:offset]
	line := 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return fmt.Sprintf("line %d, column %d", line, 1+utf8.RuneCountInString(before[strings.LastIndexAny(before, "\r\n")+1:]))
}
