// Package suggest helps with mistyped names.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Sentence offers the choice nearest to a mistyped word, or else all of them.
func Sentence(word string, choices []string) string {
	nearest, least := "", min(3, len(word)/3+1)+1
	for _, choice := range choices {
		if len(word) > 2*len(choice)+3 {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(choice)); distance < least {
			nearest, least = choice, distance
		}
	}
	if nearest != "" {
		return fmt.Sprintf("Did you mean %q?", nearest)
	}
	return "Choose from " + strings.Join(choices, ", ")
}
