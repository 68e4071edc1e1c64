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

func (p *parsedPayload) byJSONPath(path string) (string, error) {
	values, err := p.pickJSON(path, p.oneValue)
	if err != nil {
		return "", err
	}
	return values[0], nil
}

func (p *parsedPayload) allByJSONPath(path string) ([]string, error) {
	return p.pickJSON(path, p.everyValue)
}

// picker turns what a path has found into texts.
type picker func(path string, found gjson.Result) ([]string, error)

func (p picker) from(text, path string) ([]string, error) {
	return p(path, gjson.Get(text, strings.TrimPrefix(path, "$.")))
}

func (p *parsedPayload) pickJSON(path string, pick picker) ([]string, error) {
	if p.json == "" {
		if err := p.readJSON(); err != nil {
			return nil, err
		}
	}
	if err := p.checkRepeats(path, pick); err != nil {
		return nil, unclearError{err}
	}
	return pick.from(p.json, path)
}

func (p *parsedPayload) readJSON() error {
	text, err := p.payload.Text()
	if err != nil {
		return err
	}
	if jsontext.Value(text).IsValid() { // which also says that no key is repeated
		p.json = text
		return nil
	}
	if syntax, broken := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); broken {
		return fmt.Errorf("malformed JSON at %s: %w", charset.Place(text, min(max(int(syntax.Offset)-1, 0), len(text))), syntax)
	}
	if !p.payload.Format1 { // format 1 took the first of a repeated key, and its jobs stay in those queues
		decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		if p.repeats, err = findRepeats(decoder, nil); err != nil {
			return fmt.Errorf("malformed JSON: %w", err)
		}
	}
	p.json = text
	return nil
}

func (p *parsedPayload) oneValue(path string, found gjson.Result) ([]string, error) {
	switch {
	case found.Type == gjson.JSON:
		return nil, fmt.Errorf("the payload has an object or a list at %s, where a text or a number belongs", path)
	case found.Type != gjson.Number:
		return []string{strings.TrimSpace(found.String())}, nil
	case p.former:
		return []string{found.Raw}, nil
	}
	number, err := decimal(found.Raw)
	if err != nil {
		return nil, unclearError{err}
	}
	return []string{number}, nil
}

// maxListDepth bounds how often the text of nested lists is read again.
const maxListDepth = 8

// everyValue takes a list for its items, and leaves out those that cannot be used.
func (p *parsedPayload) everyValue(path string, found gjson.Result) (values []string, _ error) {
	for _, item := range flatten(nil, found, maxListDepth) {
		value, _ := p.oneValue(path, item)
		values = append(values, value...)
	}
	return values, nil
}

func flatten(items []gjson.Result, found gjson.Result, depth int) []gjson.Result {
	if !found.IsArray() || depth == 0 {
		return append(items, found)
	}
	for _, item := range found.Array() {
		items = flatten(items, item, depth-1)
	}
	return items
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
