package jq

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/itchyny/gojq"

	"github.com/jobledger/jobledger/internal/charset"
)

// decodeJSON keeps each number as the text that was written, which the library passes on unless it calculates with it.
func decodeJSON(text string) (any, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("it is empty")
	}
	d := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true))
	value, err := decodeValue(d)
	offset := d.InputOffset()
	if err == nil {
		if _, end := d.ReadToken(); !errors.Is(end, io.EOF) {
			err = errors.New("more follows after the document's end")
		}
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = syntax.ByteOffset, syntax.Err
	}
	if err != nil {
		return nil, fmt.Errorf("as JSON, at %s: %w", charset.Place(text, min(int(offset), len(text))), err)
	}
	return value, nil
}

func decodeValue(d *jsontext.Decoder) (any, error) {
	token, err := d.ReadToken()
	if err != nil {
		return nil, err
	}
	if d.StackDepth() > maxDepth {
		return nil, fmt.Errorf("it is nested deeper than the limit of %d", maxDepth)
	}
	switch token.Kind() {
	case '{':
		return decodeObject(d)
	case '[':
		return decodeList(d)
	case '"':
		return token.String(), nil
	case '0':
		number := token.String()
		if len(number) > maxDigits {
			return nil, fmt.Errorf("a number has more digits than the limit of %d", maxDigits)
		}
		return json.Number(number), nil
	case 'n':
		return nil, nil
	}
	return token.Bool(), nil
}

func decodeList(d *jsontext.Decoder) (any, error) {
	list := []any{}
	for d.PeekKind() != ']' {
		value, err := decodeValue(d)
		if err != nil {
			return nil, err
		}
		list = append(list, value)
	}
	_, err := d.ReadToken()
	return list, err
}

func decodeObject(d *jsontext.Decoder) (any, error) {
	object := map[string]any{}
	for d.PeekKind() != '}' {
		name, err := d.ReadToken()
		if err != nil {
			return nil, err
		}
		key := name.String()
		value, err := decodeValue(d)
		if err != nil {
			return nil, err
		}
		if earlier, repeated := object[key]; repeated && !reflect.DeepEqual(earlier, value) {
			return nil, fmt.Errorf("the key %.60q is repeated with different values, and readers differ on which counts. Send it once", key)
		}
		object[key] = value
	}
	_, err := d.ReadToken()
	return object, err
}

func encodeJSON(value any) ([]byte, error) {
	if err := checkValue(value, checkScalar); err != nil {
		return nil, err
	}
	data, err := gojq.Marshal(value)
	if len(data) > maxOutputBytes {
		return nil, errLargeOutput
	}
	return data, err
}

// checkScalar refuses what the library would write as something else: NaN as null, infinity as a number, and stray bytes as U+FFFD.
func checkScalar(value any) error {
	switch value := value.(type) {
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return fault("it gave a number that cannot be written", "%v", value)
		}
	case string:
		if !utf8.ValidString(value) {
			return fault("it gave a text that is not UTF-8", "%.40q", value)
		}
	}
	return nil
}
