package domain

import "strings"

// The lengths to which SAP pads a material number that is all digits.
const (
	materialDigits     = 18
	longMaterialDigits = 40
)

// Unpadded returns a queue's name without the zeros with which SAP pads a material number.
// The number is the whole name, or else follows a prefix and has one of SAP's two lengths.
// So 004711 becomes 4711, and order:007 and A000123 stay as they are.
func Unpadded(queue string) string {
	prefix := strings.TrimRight(queue, "0123456789")
	number := queue[len(prefix):]
	if number == "" || prefix != "" && len(number) != materialDigits && len(number) != longMaterialDigits {
		return queue
	}
	last := len(number) - 1
	return prefix + strings.TrimLeft(number[:last], "0") + number[last:]
}
