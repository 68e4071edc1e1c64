package jq

import (
	"encoding/json"
	"fmt"
	"math/big"
	"time"

	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

// These limits give the same verdict on any machine, so reaching one is a permanent error.
const (
	maxSourceBytes = 64 << 10
	maxQueries     = 1_000_000 // in the rewritten expression
	maxInputBytes  = 32 << 20
	maxOutputBytes = 32 << 20
	maxSteps       = 10_000_000 // of the library's virtual machine
	maxRecursions  = 100_000
	maxValueBytes  = 64 << 20 // the length of a value's texts, and slotBytes for each value in it
	maxDepth       = 500
	maxDigits      = 1000
	maxSplitBytes  = 4 << 20   // of a text that is taken apart, which takes up to 32 bytes for each
	maxMatchBytes  = 256 << 10 // of a text in which matches are listed, which takes up to 500 bytes for each

	maxPatternBytes = 4 << 10 // of a regular expression, an XPath or a format of times
	maxCaptures     = 1 << 20 // a pattern's groups times the length of the text, since each byte may begin a match

	slotBytes = 16
)

// These catch what the others miss. They depend on the machine and its load, so reaching one uses an attempt.
const (
	maxTime       = 10 * time.Second
	maxHeapGrowth = 256 << 20
)

// timeLimit is maxTime, except in tests.
var timeLimit = maxTime

func exceeded(format string, args ...any) error { return redact.Own(fmt.Errorf(format, args...)) }

var (
	errSteps       = exceeded("it takes more steps than the limit of %d million. Look for a loop that does not end", maxSteps/1_000_000)
	errRecursions  = exceeded("its functions call themselves more often than the limit of %d times. Look for a recursion that does not end", maxRecursions)
	errLargeValue  = exceeded("a value is larger than the limit of %d MiB", maxValueBytes>>20)
	errDeepValue   = exceeded("a value is nested deeper than the limit of %d", maxDepth)
	errLongNumber  = exceeded("a number has more digits than the limit of %d", maxDigits)
	errLargeOutput = exceeded("its output is larger than the limit of %d MiB", maxOutputBytes>>20)
	errLongSplit   = exceeded("a text that it takes apart is longer than the limit of %d MiB", maxSplitBytes>>20)
	errLongMatch   = exceeded("a text in which it looks for matches is longer than the limit of %d KiB", maxMatchBytes>>10)
	errLongPattern = exceeded("a regular expression, an XPath or a format of times is longer than the limit of %d KiB", maxPatternBytes>>10)
	errCaptures    = exceeded("a pattern's groups times the bytes of the text in which it looks for all matches are more than the limit of %d", maxCaptures)
	errTime        = transientError{exceeded("it runs for longer than the limit of %s", maxTime)}
	errHeap        = transientError{exceeded("the process's memory grew by more than the limit of %d MiB while it ran", maxHeapGrowth>>20)}
)

func checkInputSize(what string, payload processors.Payload) error {
	if len(payload.Data) > maxInputBytes {
		return exceeded("%s is larger than %d MiB, the limit for an expression", what, maxInputBytes>>20)
	}
	return nil
}

// checkValue holds a value to the limits of size and depth, and its keys and scalars to a check, which may be nil.
// A part that the value holds several times counts each time, since whatever walks the value meets it each time.
func checkValue(value any, scalar func(any) error) error {
	w := walk{left: maxValueBytes, scalar: scalar}
	return w.visit(value, 0)
}

type walk struct {
	left   int
	scalar func(any) error
}

func (w *walk) visit(value any, depth int) error {
	w.left -= slotBytes + ownBytes(value)
	if w.left < 0 {
		return errLargeValue
	}
	if depth > maxDepth {
		return errDeepValue
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if err := w.visit(item, depth+1); err != nil {
				return err
			}
		}
	case map[string]any:
		for key, item := range value {
			w.left -= len(key)
			if w.scalar != nil {
				if err := w.scalar(key); err != nil {
					return err
				}
			}
			if err := w.visit(item, depth+1); err != nil {
				return err
			}
		}
	default:
		if w.scalar != nil {
			return w.scalar(value)
		}
	}
	return nil
}

// ownBytes returns the length of a text, or about that of a long number.
func ownBytes(value any) int {
	switch value := value.(type) {
	case string:
		return len(value)
	case json.Number:
		return len(value)
	case *big.Int:
		return value.BitLen() * 3 / 10
	}
	return 0
}
