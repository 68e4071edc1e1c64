package jq

import (
	"regexp/syntax"
	"strings"

	"github.com/itchyny/gojq"
)

// The meter cannot stop a step that has begun. So a guard runs before each
// kind of step that can make a huge value, or walk one, and refuses it in time.

// guard is a check of a value. The rewriter names it to the function guardFunction by its number.
type guard int

const (
	guardNone guard = iota
	guardWhole
	guardSplit
	guardMatch
	guardTranspose
	guardPath
	guardEvent
	guardPattern
)

// guardedInputs gives the guard for the input of each builtin that needs one.
var guardedInputs = map[string]guard{
	"add": guardWhole, "bsearch": guardWhole, "contains": guardWhole, "del": guardWhole, "delpaths": guardWhole,
	"flatten": guardWhole, "format": guardWhole, "inside": guardWhole, "join": guardWhole, "max": guardWhole,
	"min": guardWhole, "sort": guardWhole, "tojson": guardWhole, "tostring": guardWhole, "unique": guardWhole,

	"explode": guardSplit, "index": guardSplit, "indices": guardSplit, "rindex": guardSplit, "split": guardSplit,

	"capture": guardMatch, "gsub": guardMatch, "match": guardMatch, "scan": guardMatch, "splits": guardMatch, "sub": guardMatch,

	"transpose": guardTranspose,
}

// guardedArguments gives the guard for the values of a builtin's first argument.
var guardedArguments = map[string]guard{
	"IN": guardWhole, "group_by": guardWhole, "max_by": guardWhole, "min_by": guardWhole, "sort_by": guardWhole, "unique_by": guardWhole,
	"delpaths": guardWhole, "setpath": guardPath, "fromstream": guardEvent,

	"capture": guardPattern, "gsub": guardPattern, "match": guardPattern, "scan": guardPattern, "splits": guardPattern,
	"strftime": guardPattern, "sub": guardPattern, "test": guardPattern, "xpath": guardPattern,
}

func (g guard) check(value any) error {
	text, _ := value.(string)
	list, _ := value.([]any)
	switch {
	case g == guardSplit && len(text) > maxSplitBytes:
		return errLongSplit
	case g == guardMatch && len(text) > maxMatchBytes:
		return errLongMatch
	case g == guardTranspose && len(list)*longest(list)*slotBytes > maxValueBytes:
		return errLargeValue
	case g == guardPath:
		return checkPath(list)
	case g == guardEvent && len(list) > 0:
		path, _ := list[0].([]any)
		return checkPath(path)
	case g == guardPattern && len(patternOf(value)) > maxPatternBytes:
		return errLongPattern
	}
	return checkValue(value, nil)
}

// patternOf returns a pattern that is given as a text, or as a list of that and its flags.
func patternOf(value any) string {
	if list, _ := value.([]any); len(list) > 0 {
		value = list[0]
	}
	pattern, _ := value.(string)
	return pattern
}

// checkCaptures refuses a regular expression whose groups would not fit if it matched at each byte of a text.
func checkCaptures(pattern, text string) error {
	if strings.Count(pattern, "(")*len(text) <= maxCaptures {
		return nil // the usual case costs no parsing
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err == nil && parsed.MaxCap()*len(text) > maxCaptures {
		return errCaptures
	}
	return nil // the library reports a pattern that is not valid
}

func longest(lists []any) (length int) {
	for _, item := range lists {
		list, _ := item.([]any)
		length = max(length, len(list))
	}
	return length
}

// checkPath refuses a path whose setting would fill lists up with too many nulls.
func checkPath(path []any) error {
	if len(path) > maxDepth {
		return errDeepValue
	}
	slots := 0.0
	for _, step := range path {
		if index, _ := gojq.ToFloat64(step); index > 0 {
			slots += index
		}
	}
	if slots*slotBytes > maxValueBytes {
		return errLargeValue
	}
	return nil
}

// checkOperands returns the work of an operation in steps, or refuses it.
func checkOperands(op gojq.Operator, left, right any) (steps int, _ error) {
	leftText, leftIsText := left.(string)
	rightText, rightIsText := right.(string)
	made := 0.0
	switch {
	case op == gojq.OpAdd:
		made = float64(copiedBytes(left) + copiedBytes(right))
	case op == gojq.OpMul && leftIsText:
		times, _ := gojq.ToFloat64(right)
		made = float64(len(leftText)) * times
	case op == gojq.OpMul && rightIsText:
		times, _ := gojq.ToFloat64(left)
		made = float64(len(rightText)) * times
	case op == gojq.OpMul && ownBytes(left)+ownBytes(right) > maxDigits:
		return 0, errLongNumber
	case op == gojq.OpDiv && len(leftText) > maxSplitBytes:
		return 0, errLongSplit
	case items(left) > 0 && items(right) > 0: // they are compared or merged, which walks no further than the smaller one goes
		if checkValue(left, nil) != nil {
			if err := checkValue(right, nil); err != nil {
				return 0, err
			}
		}
		if op == gojq.OpSub {
			return items(left) * items(right), nil
		}
	}
	if made > maxValueBytes {
		return 0, errLargeValue
	}
	const copiedPerStep = 1024
	if made > copiedPerStep {
		return int(made) / copiedPerStep, nil
	}
	return 0, nil
}

func copiedBytes(value any) int { return ownBytes(value) + items(value)*slotBytes }

func items(value any) int {
	switch value := value.(type) {
	case []any:
		return len(value)
	case map[string]any:
		return len(value)
	}
	return 0
}
