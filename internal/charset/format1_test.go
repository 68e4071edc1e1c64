package charset

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFormat1KeepsItsReading(t *testing.T) {
	for _, c := range []struct{ data, label, want string }{
		{"\uFEFFgrün", "ISO-8859-1", "grün"},
		{"gr\xfcn \x80", "", "grün €"},
		{"gr\xfcn", "UTF-8", "grün"},
		{"grün", "ISO-8859-1", "grün"},
		{"grün", "UTF-16", "grün"},
		{"\xd8\xbd", "ISO-8859-1", "Ø½"},
		{"\xb3\xf3d\xbc", "ISO-8859-2", "łódź"},
		{"\x93\xfa\x96\x7b", "Shift_JIS", "日本"},
		{"plain", "no-such", "plain"},
		{"a\x00\xfc\x00", "", "aü"},
		{"\xfe\xff\x00a\xd8\x3d\xde\x00", "", "a😀"},
	} {
		text, err := DecodeFormat1([]byte(c.data), c.label)
		assert.NoError(t, err)
		assert.Equal(t, c.want, text)
	}
}

func TestFormat1KeepsItsRefusals(t *testing.T) {
	for _, c := range []struct{ data, label, want string }{
		{"grün\r\ngr\xfcn", "", "line 2, column 3: the byte 0xFC is not UTF-8"},
		{"a\x00b", "", "line 1, column 2: the UTF-16 text breaks off"},
		{"gr\xfcn", "no-such", `the encoding "no-such" is not known`},
	} {
		_, err := DecodeFormat1([]byte(c.data), c.label)
		assert.ErrorContains(t, err, c.want)
	}
}
