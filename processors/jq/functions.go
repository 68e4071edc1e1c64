package jq

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/jobledger/jobledger/processors/xmlpath"
)

// run is the state of one evaluation.
type run struct {
	meter
	in     *Input
	tables map[string]map[string]string

	recursions int
}

// No expression can spell the functions' names, so none can call or redefine them.
const (
	decodeFunction    = "%decode"
	guardFunction     = "%guard"
	operandsFunction  = "%operands"
	separatorFunction = "%separator"
	patternFunction   = "%pattern"
	recursionFunction = "%recursion"
	lookupFunction    = "%lookup"
	xpathFunction     = "%xpath"
	fromJSONFunction  = "%fromjson"
	digitsFunction    = "%digits"
)

func (r *run) functions() []gojq.CompilerOption {
	return []gojq.CompilerOption{
		gojq.WithFunction(decodeFunction, 0, 0, r.decode),
		gojq.WithFunction(guardFunction, 1, 1, r.guard),
		gojq.WithFunction(operandsFunction, 3, 3, r.operands),
		gojq.WithFunction(separatorFunction, 1, 1, r.separator),
		gojq.WithFunction(patternFunction, 1, 1, r.pattern),
		gojq.WithFunction(recursionFunction, 0, 0, r.recursion),
		gojq.WithFunction(lookupFunction, 2, 3, r.lookup),
		gojq.WithFunction(xpathFunction, 1, 1, r.xpath),
		gojq.WithFunction(fromJSONFunction, 0, 0, r.fromJSON),
		gojq.WithFunction(digitsFunction, 0, 0, r.digits),
	}
}

// decode returns the part of the input that a lazy stands for, and any other value as it is.
func (r *run) decode(input any, _ []any) any {
	part, isLazy := input.(lazy)
	if !isLazy {
		if copiedBytes(input) > largeInput {
			r.lookSoon()
		}
		return input
	}
	if value, known := r.in.decoded[part]; known {
		return value
	}
	defer r.restart()
	value, err := r.in.decode(r.Context, part)
	r.stopped = err
	return value
}

func (r *run) guard(input any, args []any) any {
	number, _ := gojq.ToInt(args[0])
	r.stopped = guard(number).check(input)
	return input
}

// operands returns the two operands of an operator as a list, if it may be applied to them.
func (r *run) operands(_ any, args []any) any {
	op, _ := gojq.ToInt(args[0])
	steps, err := checkOperands(gojq.Operator(op), args[1], args[2])
	r.steps += steps
	r.stopped = err
	return []any{args[1], args[2]}
}

// separator returns the argument of join, if the input has room for that between its items.
func (r *run) separator(input any, args []any) any {
	if items(input)*ownBytes(args[0]) > maxValueBytes {
		r.stopped = errLargeValue
	}
	return args[0]
}

// pattern returns a regular expression, if there is room for its groups in all matches that the input could have.
func (r *run) pattern(input any, args []any) any {
	text, _ := input.(string)
	r.stopped = checkCaptures(patternOf(args[0]), text)
	return args[0]
}

// recursion comes before a function's call of itself, which takes far more memory than other steps.
func (r *run) recursion(input any, _ []any) any {
	r.recursions++
	if r.recursions > maxRecursions {
		r.stopped = errRecursions
	}
	return input
}

func (r *run) lookup(_ any, args []any) any {
	name, _ := args[0].(string)
	table, known := r.tables[name]
	if !known {
		r.stopped = fault("it looks into a table that does not exist", "%v", unknownTable(gojq.Preview(args[0]), r.tables))
		return nil
	}
	keys, err := spellings(args[1])
	if err != nil {
		r.stopped = err
		return nil
	}
	for _, key := range keys {
		if value, found := table[key]; found {
			return value
		}
	}
	if len(args) == 3 {
		return args[2]
	}
	shown := "null"
	if len(keys) > 0 {
		shown = fmt.Sprintf("%.200q", keys[0])
	}
	return fault(fmt.Sprintf("the table %q lacks a key", name), "%s. Add it, or give lookup a default as its third argument", shown)
}

// spellings returns the texts under which a table may hold a key: none for null, and 1.50 and 1.5 for the number 1.50.
func spellings(key any) ([]string, error) {
	switch key := key.(type) {
	case nil:
		return nil, nil
	case string:
		return []string{key}, nil
	case []any, map[string]any:
		return nil, fault("the key of a lookup must be a text or a number", "it is %s", gojq.Preview(key))
	}
	data, err := encodeJSON(key)
	written := string(data)
	if strings.Contains(written, ".") && !strings.ContainsAny(written, "eE") {
		return []string{written, strings.TrimSuffix(strings.TrimRight(written, "0"), ".")}, err
	}
	return []string{written}, err
}

func unknownTable(name string, tables map[string]map[string]string) error {
	if len(tables) == 0 {
		return fmt.Errorf("there is no table %s. Define it under the key tables", name)
	}
	return fmt.Errorf("there is no table %s. The tables are %s", name, strings.Join(slices.Sorted(maps.Keys(tables)), ", "))
}

func (r *run) xpath(_ any, args []any) any {
	path, isText := args[0].(string)
	if !isText {
		return fault("the argument of xpath must be a text", "it is %s", gojq.Preview(args[0]))
	}
	if r.in.xml == nil {
		defer r.restart()
	}
	document, err := r.in.xmlDocument()
	if err != nil {
		r.stopped = err
		return nil
	}
	texts, err := document.All(path)
	r.lookSoon()
	if _, stopped := errors.AsType[*xmlpath.LimitError](err); stopped {
		r.stopped = err
		return nil
	}
	if err != nil {
		return fault("an XPath cannot be evaluated", "%.200q: %v", path, err)
	}
	matches := make([]any, len(texts))
	for i, text := range texts {
		matches[i] = strings.TrimSpace(text)
	}
	return matches
}

// fromJSON reads JSON in a text by the rules for a payload.
func (r *run) fromJSON(input any, _ []any) any {
	text, isText := input.(string)
	if !isText {
		return fault("fromjson takes a text", "it was given %s", gojq.Preview(input))
	}
	if len(text) > maxSplitBytes {
		r.stopped = errLongSplit
		return nil
	}
	value, err := decodeJSON(text)
	if err != nil {
		return fault("fromjson cannot read a text", "%s: %v", gojq.Preview(input), err)
	}
	return value
}

var decimal = regexp.MustCompile(`^(?:\+|(-))?0*(\d+\.\d+)$`)

// digits comes before tonumber. It makes a number of a decimal that floating point would round, and passes on all else.
func (r *run) digits(input any, _ []any) any {
	const exactDigits = 15
	text, _ := input.(string)
	if len(text) <= exactDigits {
		return input
	}
	if len(text) > maxDigits {
		return errLongNumber
	}
	if parts := decimal.FindStringSubmatch(text); parts != nil {
		return json.Number(parts[1] + strings.TrimSuffix(strings.TrimRight(parts[2], "0"), "."))
	}
	return input
}
