package charset

import (
	"bytes"
	"mime"
	"strings"
	"unicode/utf8"
)

// ReplacementType returns the content type of a corrected payload that names none: that of the
// payload which it replaces, but without a charset that an editor has saved it out of.
func ReplacementType(previous string, data []byte) string {
	media, parameters, err := mime.ParseMediaType(previous)
	if err != nil || parameters["charset"] == "" {
		return previous
	}
	// UTF-16 and ISO-2022-JP can pass for UTF-8, but for their NULs and escapes.
	isUTF8 := utf8.Valid(data) && !bytes.ContainsAny(data, "\x00\x1b")
	if isUTF8 == strings.EqualFold(parameters["charset"], "utf-8") {
		return previous
	}
	delete(parameters, "columns") // how a flat file counts goes with its charset
	delete(parameters, "charset")
	if isUTF8 {
		parameters["charset"] = "utf-8"
	}
	return mime.FormatMediaType(media, parameters)
}
