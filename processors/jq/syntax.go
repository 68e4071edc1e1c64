package jq

import (
	"reflect"
	"strconv"

	"github.com/itchyny/gojq"
)

// These make and recognise parts of the library's syntax tree.

// call returns name(args), or a variable.
func call(name string, args ...*gojq.Query) *gojq.Query {
	return &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeFunc, Func: &gojq.Func{Name: name, Args: args}}}
}

// guarded returns a filter that passes on what a guard lets through.
func guarded(g guard) *gojq.Query { return call(guardFunction, number(int(g))) }

func pipe(left, right *gojq.Query) *gojq.Query {
	return &gojq.Query{Left: group(left), Op: gojq.OpPipe, Right: right}
}

// group returns (q).
func group(q *gojq.Query) *gojq.Query {
	return &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeQuery, Query: q}}
}

func number(n int) *gojq.Query {
	return &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeNumber, Number: strconv.Itoa(n)}}
}

// item returns .[index].
func item(index int) *gojq.Query {
	return &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeIndex, Index: &gojq.Index{Start: number(index)}}}
}

// countQueries adds the queries within a part of the tree to a count, until that passes maxQueries.
// A query that stands in several places counts each time, since the library compiles it each time.
func countQueries(part reflect.Value, count *int) {
	if *count > maxQueries {
		return
	}
	switch part.Kind() {
	case reflect.Struct:
		if part.Type() == reflect.TypeFor[gojq.Query]() {
			*count++
		}
		for i := range part.NumField() {
			countQueries(part.Field(i), count)
		}
	case reflect.Slice:
		for i := range part.Len() {
			countQueries(part.Index(i), count)
		}
	case reflect.Pointer:
		countQueries(part.Elem(), count)
	}
}

// isScalar reports whether a query is a literal text, number, boolean or null.
func isScalar(q *gojq.Query) bool {
	if q.Term == nil || len(q.Term.SuffixList) > 0 {
		return false
	}
	switch q.Term.Type {
	case gojq.TermTypeNull, gojq.TermTypeTrue, gojq.TermTypeFalse, gojq.TermTypeNumber:
		return true
	case gojq.TermTypeString:
		return q.Term.Str.Queries == nil
	}
	return false
}

func literalText(q *gojq.Query) (text string, isLiteral bool) {
	if !isScalar(q) || q.Term.Type != gojq.TermTypeString {
		return "", false
	}
	return q.Term.Str.Str, true
}
