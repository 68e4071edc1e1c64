package files

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/jobledger/jobledger/internal/charset"
)

// ending is what a file's bytes show of its own end.
type ending uint8

const (
	noEnd      ending = iota // any beginning of such a file looks whole, as with CSV
	finished                 // the XML's root element or the JSON value is closed
	oneLine                  // finished JSON, but it could be the first of several lines
	unfinished               // it breaks off
	malformed                // it is not in the format that its content type names
)

const whitespace = " \t\r\n"

// jsonLines ends the names of files whose first line alone would pass for a whole JSON document.
var jsonLines = []string{".jsonl", ".ndjson"}

// formatOf returns "XML" or "JSON", the formats that show their own end, or else nothing.
func formatOf(contentType string) string {
	switch charset.Subtype(contentType) {
	case "xml":
		return "XML"
	case "json":
		return "JSON"
	}
	return ""
}

// endingOf looks only at the markup. Whether the text is valid is for the job type to say.
func endingOf(name, contentType string, data []byte) ending {
	format := formatOf(contentType)
	if format == "" || slices.Contains(jsonLines, strings.ToLower(path.Ext(name))) {
		return noEnd
	}
	declared, err := htmlindex.Get(charset.Of(contentType))
	if err != nil {
		declared = encoding.Nop
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(declared.NewDecoder()), data)
	text = bytes.TrimLeft(text, whitespace)
	switch {
	case err != nil, bytes.IndexByte(text, 0) >= 0: // zeros are the parts that a writer has yet to fill in
		return malformed
	case len(text) == 0:
		return unfinished
	case format == "XML":
		return xmlEnding(text)
	}
	return jsonEnding(text)
}

func jsonEnding(text []byte) ending {
	decoder := json.NewDecoder(bytes.NewReader(text))
	var value json.RawMessage
	for count := 0; ; count++ {
		err := decoder.Decode(&value)
		switch {
		case err == nil:
			continue
		case errors.Is(err, io.ErrUnexpectedEOF):
			return unfinished
		case !errors.Is(err, io.EOF):
			return malformed
		case count > 1, text[0] != '{' && text[0] != '[': // more lines, or more digits, may follow
			return noEnd
		case bytes.IndexByte(text, '\n') == len(text)-1:
			return oneLine
		}
		return finished
	}
}

// xmlEnding follows only the tags that have the root's name, so that a mistake inside a whole document holds nothing up.
func xmlEnding(text []byte) ending {
	if text[0] != '<' {
		return malformed
	}
	var root []byte
	var depth, documents int
	for {
		before, tag, found := bytes.Cut(text, []byte("<"))
		outside := depth == 0 && documents > 0
		switch {
		case outside && len(bytes.Trim(before, whitespace)) > 0:
			return malformed
		case !found && !outside:
			return unfinished
		case !found && documents > 1:
			return noEnd
		case !found:
			return finished
		}
		if inside, end := section(tag); end != "" {
			_, text, found = bytes.Cut(inside, []byte(end))
			if !found {
				return unfinished
			}
			continue
		}
		tag, closing := bytes.CutPrefix(tag, []byte("/"))
		length := bytes.IndexAny(tag, whitespace+"/>")
		if length < 0 {
			return unfinished
		}
		text = tag[length:]
		if name := tag[:length]; depth == 0 && !closing && !bytes.HasPrefix(name, []byte("!")) {
			root = name
		} else if depth == 0 || !bytes.Equal(name, root) {
			continue
		}
		end := tagEnd(text)
		switch {
		case end < 0:
			return unfinished
		case closing:
			depth--
		case !bytes.HasSuffix(text[:end], []byte("/")):
			depth++
		}
		if depth == 0 {
			documents++
		}
		text = text[end+1:]
	}
}

// section returns the text after the opening of the comment, CDATA section or instruction that follows a <, if one does, and what closes it.
func section(tag []byte) (inside []byte, end string) {
	for _, marks := range [...][2]string{{"!--", "-->"}, {"![CDATA[", "]]>"}, {"?", "?>"}} {
		if inside, opens := bytes.CutPrefix(tag, []byte(marks[0])); opens {
			return inside, marks[1]
		}
	}
	return nil, ""
}

// tagEnd returns the index of the first > outside quotes, or -1.
func tagEnd(text []byte) int {
	var quote byte
	for i, c := range text {
		switch {
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"', c == '\'':
			quote = c
		case c == '>':
			return i
		}
	}
	return -1
}
