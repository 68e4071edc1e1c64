package charset

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTextIsReadAsItDeclares(t *testing.T) {
	for _, c := range []struct{ data, label, want string }{
		{"", "", ""},
		{"a", "", "a"},
		{"grün \uFFFD", "", "grün \uFFFD"},
		{"\uFEFFgrün \uFFFD", "ISO-8859-1", "grün \uFFFD"},
		{"gr\xfcn \x80", "ISO-8859-1", "grün €"},
		{"\xa3\xf3d\xbc", "ISO-8859-2", "Łódź"},
		{"\x93\xfa\x96\x7b", "Shift_JIS", "日本"},
		{"a\x00\xfc\x00", "UTF-16LE", "aü"},
		{"\xfe\xff\x00a\xd8\x3d\xde\x00", "UTF-8", "a😀"},
	} {
		text, err := Decode([]byte(c.data), c.label)
		assert.NoError(t, err)
		assert.Equal(t, c.want, text)
	}
}

func TestNoEncodingIsGuessed(t *testing.T) {
	for _, c := range []struct{ data, label, want string }{
		{"\xa3\xf3d\xbc", "UTF-8", "line 1, column 1: the byte 0xA3 is not UTF-8"},
		{"grün\r\ngr\xfcn", "", "line 2, column 3: the byte 0xFC is not UTF-8"},
		{"\uFEFFgr\xfcn", "ISO-8859-1", "column 3: the byte 0xFC is not UTF-8"},
		{"gr\xfcn", "US-ASCII", "the byte 0xFC is not UTF-8"},
		{"a\x00b\x00", "", "UTF-16 needs a byte order mark"},
		{"\xff\xfea\x00b", "", "line 1, column 2: a byte is not valid"},
		{"a\x93", "Shift_JIS", "line 1, column 2: a byte is not valid"},
		{"plain", "no-such", `the charset "no-such" is not known`},
	} {
		_, err := Decode([]byte(c.data), c.label)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestAFilesTypeFollowsItsNameOrElseItsStart(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"A.CSV", "<?xml", "text/csv"},
		{"a", "\uFEFF\r\n<?xml", "application/xml"},
		{"a.dat", ` {"a":1}`, "application/json"},
		{"a", "17", "application/octet-stream"},
		{"a", "", "application/octet-stream"},
	} {
		assert.Equal(t, c.want, MediaType(c.name, []byte(c.data)), c)
	}
}
