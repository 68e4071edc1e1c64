package idoc

import (
	"strings"
	"time"
)

// TimeStamp returns a control record's SERIAL if it begins with a time, and "" for any other, such as an object channel.
// Of two IDocs with one SNDPRN and a time stamp each, that with the greater text is newer. Otherwise arrival decides.
func TimeStamp(serial string) string {
	const layout = "20060102150405"
	if len(serial) < len(layout) || strings.Trim(serial, "0123456789") != "" {
		return ""
	}
	if _, err := time.Parse(layout, serial[:len(layout)]); err != nil {
		return ""
	}
	return serial
}
