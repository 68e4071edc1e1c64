package jobtypes

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/internal/charset"
)

func (r *reading) byJSONPath(path string) (string, error) {
	if r.json == "" {
		text, err := r.payload.Text()
		if err != nil {
			return "", err
		}
		if syntax, broken := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); broken {
			return "", fmt.Errorf("malformed JSON at %s: %w", charset.Place(text, min(max(int(syntax.Offset)-1, 0), len(text))), syntax)
		}
		r.json = text
	}
	switch found := gjson.Get(r.json, strings.TrimPrefix(path, "$.")); {
	case found.Type == gjson.JSON:
		return "", fmt.Errorf("the payload has an object or a list at %s, where a text or a number belongs", path)
	case found.Type != gjson.Number:
		return found.String(), nil
	case r.former:
		return found.Raw, nil
	default:
		return decimal(found.Raw)
	}
}

// maxExponent keeps a short number from growing far beyond the 512 bytes of a name.
const maxExponent = 1000

// decimal spells a JSON number in the one way that keeps every digit: with no exponent and no needless zeros.
func decimal(number string) (string, error) {
	unsigned, negative := strings.CutPrefix(number, "-")
	mantissa, power, _ := strings.Cut(strings.ToLower(unsigned), "e")
	exponent, err := strconv.Atoi(cmp.Or(power, "0"))
	if err != nil || exponent < -maxExponent || exponent > maxExponent {
		return "", fmt.Errorf("the number %.40s has an exponent beyond the limit of %d", number, maxExponent)
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	zeros := strings.Repeat("0", max(exponent, -exponent))
	digits, point := zeros+whole+fraction+zeros, len(zeros)+len(whole)+exponent
	text := cmp.Or(strings.TrimLeft(digits[:point], "0"), "0")
	if fraction = strings.TrimRight(digits[point:], "0"); fraction != "" {
		text += "." + fraction
	}
	if negative && text != "0" {
		text = "-" + text
	}
	return text, nil
}
