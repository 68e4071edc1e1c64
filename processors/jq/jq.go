// Package jq runs conditions and mappings that are written in jq.
//
// An expression is pure: its values depend on its [Input] and its tables alone, so it can be run again
// on a recorded job. Its steps, time and memory are bounded; see the constants in limits.go.
// docs/reference/mappings.md describes what an expression sees.
package jq

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/itchyny/gojq"

	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

// Options says where an expression stands, and what it may use.
type Options struct {
	// Name, File and Line are for errors. Name is such as job_types.to-mes.map.
	Name, File string
	Line       int
	// Shown is what errors quote in place of the source, if that holds the values of variables.
	Shown string
	// Tables is what lookup finds, by the table's name and the key. It must not change afterwards.
	Tables map[string]map[string]string
	// Output says that the expression runs after the processor, and may use $output.
	Output bool
}

// Expression is a compiled expression. Several goroutines may run it at once.
type Expression struct {
	source string
	opts   Options
	idle   sync.Pool // of *program
}

// program is an expression's code, whose functions are bound to the state of one run at a time.
type program struct {
	code *gojq.Code
	run  *run
	// reusable is false if the expression makes regular expressions of its data, since the library keeps each of them with the code.
	reusable bool
}

// Compile checks an expression: its syntax, that it is pure, and the tables and XPaths that it names.
func Compile(source string, opts Options) (*Expression, error) {
	opts.Name = cmp.Or(opts.Name, "the expression")
	e := &Expression{source: source, opts: opts}
	p, err := e.compile()
	if err != nil {
		return nil, e.describe(err)
	}
	e.idle.Put(p)
	return e, nil
}

func (e *Expression) compile() (*program, error) {
	if len(e.source) > maxSourceBytes {
		return nil, fmt.Errorf("it is longer than the limit of %d KiB", maxSourceBytes>>10)
	}
	query, err := gojq.Parse(e.source)
	if syntax, ok := errors.AsType[*gojq.ParseError](err); ok {
		offset := max(min(syntax.Offset, len(e.source))-len(syntax.Token), 0)
		return nil, fmt.Errorf("this is not valid jq: %w at %s of the expression", err, charset.Place(e.source, offset))
	}
	if err != nil {
		return nil, err
	}
	r := rewriter{tables: e.opts.Tables}
	r.query(query, nil)
	if r.err != nil {
		return nil, r.err
	}
	// The rewriter repeats the paths of an assignment, so each one within those paths doubles the code.
	queries := 0
	countQueries(reflect.ValueOf(query), &queries)
	if queries > maxQueries {
		return nil, errors.New("it nests too many assignments or picks within each other's paths. Write them one after another")
	}
	variables := []string{"$job"}
	if e.opts.Output {
		variables = append(variables, "$output")
	}
	state := new(run)
	code, err := gojq.Compile(query, append(state.functions(), gojq.WithVariables(variables))...)
	if err != nil && r.namesOutput && !e.opts.Output {
		err = fmt.Errorf("%w. $output exists only in then and succeeds, which come after the processor", err)
	}
	return &program{code: code, run: state, reusable: !r.makesPatterns}, err
}

// Holds runs a condition, which must give exactly one value, true or false.
func (e *Expression) Holds(ctx context.Context, in *Input) (bool, error) {
	const rule = "a condition must give exactly one value, true or false"
	const advice = "To ask about a list, write any(LIST[]; CONDITION)"
	value, err := e.one(ctx, in, rule, advice)
	if errors.Is(err, errHeap) {
		// Other work may have taken the memory, and the job's own may be done, so the condition gets a second run.
		runtime.GC()
		value, err = e.one(ctx, in, rule, advice)
	}
	if err != nil {
		return false, e.failed(err)
	}
	holds, isBoolean := value.(bool)
	if !isBoolean {
		return false, e.failed(fault(rule, "it gave %s. Compare that with something, as in .flag == true", gojq.Preview(value)))
	}
	return holds, nil
}

// Map runs a mapping. Without csv it must give exactly one value, which becomes JSON.
func (e *Expression) Map(ctx context.Context, in *Input, csv *CSV) (processors.Payload, error) {
	if csv != nil {
		data, err := e.csv(ctx, in, *csv)
		return processors.Payload{ContentType: "text/csv; charset=utf-8", Data: data}, e.failed(err)
	}
	value, err := e.one(ctx, in, "a map without csv must give exactly one value", "For a list, put the expression in [ ]")
	if err != nil {
		return processors.Payload{}, e.failed(err)
	}
	data, err := encodeJSON(value)
	return processors.Payload{ContentType: "application/json", Data: data}, e.failed(err)
}

// Mapping returns [Expression.Map] in the form that a processor takes.
func (e *Expression) Mapping(csv *CSV) processors.Mapping {
	return func(ctx context.Context, job *processors.Job) (processors.Payload, error) {
		return e.Map(ctx, InputOf(job), csv)
	}
}

func (e *Expression) one(ctx context.Context, in *Input, rule, advice string) (first any, _ error) {
	found := false
	err := e.each(ctx, in, func(value any) error {
		if found {
			return fault(rule, "it gave %s, and then %s. %s", gojq.Preview(first), gojq.Preview(value), advice)
		}
		first, found = value, true
		return nil
	})
	if err == nil && !found {
		err = fault(rule, "it gave none. %s", advice)
	}
	return first, err
}

// each passes on the expression's values until it ends, fails or reaches a limit.
func (e *Expression) each(ctx context.Context, in *Input, take func(any) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault("the jq library failed", "%v", cause)
		}
	}()
	p, found := e.idle.Get().(*program)
	if !found {
		if p, err = e.compile(); err != nil {
			return err
		}
	}
	defer e.release(p)
	r := p.run
	*r = run{meter: meter{Context: ctx}, in: in, tables: e.opts.Tables}
	variables := []any{lazyJob}
	if e.opts.Output {
		variables = append(variables, lazyOutput)
	}
	values := p.code.RunWithContext(&r.meter, lazyDocument, variables...)
	for {
		value, more := values.Next()
		if r.stopped != nil || !more {
			return r.stopped
		}
		if err, failed := value.(error); failed {
			return raised(err)
		}
		if err := take(value); err != nil {
			return err
		}
	}
}

func (e *Expression) release(p *program) {
	*p.run = run{}
	if p.reusable {
		e.idle.Put(p)
	}
}

// raised gives a summary to an error that the expression has not caught.
func raised(err error) error {
	if own, ok := errors.AsType[gojq.ValueError](err); ok {
		text, isText := own.Value().(string)
		if !isText {
			text = gojq.Preview(own.Value())
		}
		return fault("it raised an error", "%s", text)
	}
	if redact.Summary(err) != "" {
		return err
	}
	return fault("a value does not suit what is done with it", "%v", err)
}

// fault makes an error of a summary, which quotes no payload, and details, which may.
func fault(summary, format string, args ...any) error {
	return redact.WithSummary(fmt.Errorf("%s: %.1000s", summary, fmt.Sprintf(format, args...)), summary)
}

// transientError is an error that says nothing about the expression or the payload, so another attempt may succeed.
type transientError struct{ error }

func (t transientError) Unwrap() error { return t.error }

// failed makes the error with which a job fails.
func (e *Expression) failed(err error) error {
	if err == nil {
		return nil
	}
	summary := e.opts.Name
	if e.opts.Line > 0 {
		summary += fmt.Sprintf(" (%s, line %d)", filepath.Base(e.opts.File), e.opts.Line)
	}
	described := processors.WithSummary(e.describe(err), redact.Join(summary+" failed", redact.Summary(err)))
	if _, transient := errors.AsType[transientError](err); transient {
		return described
	}
	return processors.Permanent(described)
}

// describe names the expression and its place.
func (e *Expression) describe(err error) error {
	shown := strings.Join(strings.Fields(cmp.Or(e.opts.Shown, e.source)), " ")
	if cut := fmt.Sprintf("%.200s", shown); cut != shown {
		shown = cut + "…"
	}
	err = fmt.Errorf("%s: `%s`: %w", e.opts.Name, shown, err)
	if e.opts.Line > 0 {
		err = fmt.Errorf("%s, line %d: %w", e.opts.File, e.opts.Line, err)
	}
	return err
}
