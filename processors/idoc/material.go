package idoc

import (
	"regexp"
	"strings"

	"github.com/jobledger/jobledger/domain"
)

// MaterialNumber returns the first candidate that has a value, in the form that names
// a material's queue: without padding, and without leading zeros if it is all digits.
// SAP's "/" for no news is no value.
func MaterialNumber(candidates ...string) string {
	for _, number := range candidates {
		number = strings.TrimSpace(number)
		switch {
		case number == "" || number == "/":
		case strings.Trim(number, "0123456789") != "":
			return number
		default:
			return domain.Unpadded(number)
		}
	}
	return ""
}

var materialField = regexp.MustCompile(`^(MATNR|MATERIAL|IDNRK)(_LONG|_EXTERNAL)?$`)

// IsMaterialField reports whether a field holds a material number: MATNR, MATERIAL, or a
// component's IDNRK, each also with _LONG or _EXTERNAL.
func IsMaterialField(name string) bool { return materialField.MatchString(name) }
