package idoc

import (
	"cmp"
	"mime"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/processors"
)

// counting is a way to count a flat file's columns. A Unicode system counts characters, though
// two for one beyond U+FFFF, and any other system counts the bytes of its code page.
type counting struct {
	unit     string       // as the content type's parameter columns names it
	widths   map[rune]int // of the file's characters that take several columns
	charset  string       // whose bytes are counted
	encoding encoding.Encoding
}

var characters = counting{unit: "characters"}

// countings returns the ways to count a text's columns, characters first.
func countings(payload processors.Payload, text string) ([]counting, error) {
	label := charset.Of(payload.ContentType)
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		label = ""
	}
	named, err := charset.Named(label)
	if err != nil {
		return nil, err
	}
	bytes := counting{unit: "bytes", widths: map[rune]int{}, charset: label, encoding: named}
	units := counting{unit: "utf-16", widths: map[rune]int{}}
	seen, encodable := map[rune]bool{}, true
	for _, r := range text {
		if r < utf8.RuneSelf || seen[r] {
			continue
		}
		seen[r] = true
		encoded, err := named.NewEncoder().String(string(r))
		encodable = encodable && err == nil // a byte order mark may have overruled the label
		if len(encoded) > 1 {
			bytes.widths[r] = len(encoded)
		}
		if utf16.RuneLen(r) > 1 {
			units.widths[r] = 2
		}
	}
	if !encodable {
		return []counting{characters, units}, nil
	}
	return []counting{characters, units, bytes}, nil
}

func (c counting) width(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	return max(c.widths[r], 1)
}

func (c counting) length(text string) (columns int) {
	for _, r := range text {
		columns += c.width(r)
	}
	return columns
}

// skip returns the offset after a number of columns, and whether that is not within a character.
func (c counting) skip(text string, columns int) (offset int, whole bool) {
	for offset, r := range text {
		if columns <= 0 {
			return offset, columns == 0
		}
		columns -= c.width(r)
	}
	return len(text), columns >= 0
}

// columns returns the text in a record's columns, and whether they hold whole characters.
func (c counting) columns(record string, in Columns) (string, bool) {
	start, begins := c.skip(record, in.First-1)
	length, ends := c.skip(record[start:], in.Last-in.First+1)
	return record[start : start+length], begins && ends
}

// payload makes records a file of their own, which is counted as the whole one was. If the whole one
// did not show how it counts, that stays open, since a reader that knows more fields may find a difference.
func (f *flatFile) payload(records string) processors.Payload {
	if isASCII(records) {
		return processors.Payload{ContentType: "text/plain; charset=utf-8", Data: []byte(records)}
	}
	c, parameters := f.counting, map[string]string{"columns": f.unit}
	if f.rival != nil {
		c, parameters = *f.rival, map[string]string{}
	}
	parameters["charset"] = cmp.Or(c.charset, "utf-8")
	data := []byte(records)
	if c.encoding != nil {
		data, _ = c.encoding.NewEncoder().Bytes(data) // countings has encoded each character
	}
	return processors.Payload{ContentType: mime.FormatMediaType("text/plain", parameters), Data: data}
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}
