package charset

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
)

// DecodeFormat1 is Decode for the payloads that format 1 of the ledger stored, and for
// nothing else. They were accepted under this reading, so it must never change: bytes that
// are plainly UTF-8 or UTF-16 beat the label, and other text without a label is Windows-1252.
func DecodeFormat1(data []byte, label string) (string, error) {
	if order := utf16Order(data); order != nil {
		return fromUTF16(data, order)
	}
	data, marked := bytes.CutPrefix(data, []byte("\uFEFF"))
	valid := utf8.Valid(data)
	label = strings.ToLower(label)
	if !marked && label != "" && !strings.HasPrefix(label, "utf") {
		named, err := htmlindex.Get(label)
		if err != nil && !isASCII(data) {
			return "", fmt.Errorf("the encoding %.40q is not known. Use UTF-8", label)
		}
		if _, singleByte := named.(*charmap.Charmap); err == nil && (!valid || !singleByte || !plainlyUTF8(data)) {
			return from(named, label, data)
		}
	}
	switch {
	case valid:
		return string(data), nil
	case !marked && !plainlyUTF8(data):
		return from(charmap.Windows1252, "Windows-1252", data)
	}
	text := string(data)
	at := firstInvalid(text)
	return "", fmt.Errorf("%s: the byte 0x%02X is not UTF-8, though other text is. Save it all in one encoding", Place(text, at), text[at])
}

// utf16Order returns the byte order of text that is UTF-16, and otherwise nil.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2:
		return nil
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		return binary.LittleEndian
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		return binary.BigEndian
	}
	return nil
}

func isASCII(data []byte) bool {
	return !bytes.ContainsFunc(data, func(r rune) bool { return r >= utf8.RuneSelf })
}

// plainlyUTF8 looks for a sequence that single-byte text does not form by chance, as "Ø½" does.
func plainlyUTF8(data []byte) bool {
	return bytes.ContainsFunc(data, func(r rune) bool {
		return r >= 0x80 && r < 0x180 || r >= 0x390 && r < 0x460 || r >= 0x800 && r != utf8.RuneError
	})
}

func from(named encoding.Encoding, label string, data []byte) (string, error) {
	text, err := named.NewDecoder().String(string(data))
	if err != nil {
		return "", fmt.Errorf("the text is not %s: %w", label, err)
	}
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 {
		return "", fmt.Errorf("%s: a byte is not valid in %s. Use UTF-8", Place(text, at), label)
	}
	return text, nil
}

func fromUTF16(data []byte, order binary.ByteOrder) (string, error) {
	if order.Uint16(data) == 0xFEFF {
		data = data[2:]
	}
	text := make([]byte, 0, len(data)/2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			r = utf16.DecodeRune(r, rune(order.Uint16(data[2:])))
			if r == utf8.RuneError {
				break
			}
			data = data[2:]
		}
		text = utf8.AppendRune(text, r)
	}
	if len(data) > 0 {
		return "", fmt.Errorf("%s: the UTF-16 text breaks off within a character", Place(string(text), len(text)))
	}
	return string(text), nil
}
