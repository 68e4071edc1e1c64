package jobtypes

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/internal/charset"
)

func (r *reading) byJSONPath(path string) (string, error) {
	if r.json == "" {
		if err := r.readJSON(); err != nil {
			return "", err
		}
	}
	if err := r.checkRepeats(path); err != nil {
		return "", err
	}
	return r.pickJSON(r.json, path)
}

func (r *reading) readJSON() error {
	text, err := r.payload.Text()
	if err != nil {
		return err
	}
	if jsontext.Value(text).IsValid() { // which also says that no key is repeated
		r.json = text
		return nil
	}
	if syntax, broken := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); broken {
		return fmt.Errorf("malformed JSON at %s: %w", charset.Place(text, min(max(int(syntax.Offset)-1, 0), len(text))), syntax)
	}
	if !r.payload.Format1 { // format 1 took the first of a repeated key, and its jobs stay in those queues
		decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		if r.repeats, err = findRepeats(decoder, nil); err != nil {
			return fmt.Errorf("malformed JSON: %w", err)
		}
	}
	r.json = text
	return nil
}

func (r *reading) pickJSON(text, path string) (string, error) {
	switch found := gjson.Get(text, strings.TrimPrefix(path, "$.")); {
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
	fraction = strings.TrimRight(digits[point:], "0")
	if fraction != "" {
		text += "." + fraction
	}
	if negative && text != "0" {
		text = "-" + text
	}
	return text, nil
}
