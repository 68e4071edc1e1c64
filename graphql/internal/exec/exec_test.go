package exec_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"go.uber.org/goleak"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

const sdl = `
	scalar Count
	enum Colour { RED BLUE }
	input Box { "d" size: Int }
	type Query {
		"d" echo(text: String, n: Int! = 5, yes: Boolean, colour: Colour = BLUE, box: Box = {size: 2}): String!
		"d" items(first: Int): [Item!]!
		"d" item: Item
		"d" panics: String
		"d" leaks: String
		"d" waits: String
	}
	type Mutation { "d" step(n: Int!): Int! }
	type Item { "d" n: Int!  "d" big: Int  "d" count: Count!  "d" next: Item!  "d" broken: Int!  "d" items(first: Int): [Item!]!  "d" text: String }`

type item struct {
	N          int
	Big, Count int64
}

type fixture struct {
	*exec.Schema
	batches, steps []int
	waiting        func()
}

func build(text string, r *exec.Registry) (*exec.Schema, error) {
	return exec.Build(fstest.MapFS{"a.graphql": {Data: []byte(text)}}, r, slog.New(slog.DiscardHandler))
}

func newFixture(t testing.TB) *fixture {
	f, r := &fixture{waiting: func() {}}, new(exec.Registry)
	items := func(_ context.Context, args struct{ First int }) (items []item, _ error) {
		for n := range args.First {
			items = append(items, item{N: n})
		}
		return items, nil
	}
	exec.Root(r, "Query.echo", auth.Read, func(_ context.Context, args struct {
		Text, Colour string
		N            int
		Yes          bool
		Box          struct{ Size int }
	},
	) (string, error) {
		return fmt.Sprint(args), nil
	})
	exec.Root(r, "Query.items", auth.Read, items)
	exec.Root(r, "Query.item", auth.Read, func(context.Context, exec.None) (item, error) { return item{1, 1 << 40, 1 << 40}, nil })
	exec.Root(r, "Query.panics", auth.Read, func(context.Context, exec.None) (string, error) { panic("hunter2") })
	exec.Root(r, "Query.leaks", auth.Read, func(context.Context, exec.None) (string, error) { return "", errors.New("hunter2") })
	exec.Root(r, "Query.waits", auth.Read, func(ctx context.Context, _ exec.None) (string, error) {
		f.waiting()
		return "", ctx.Err()
	})
	exec.Root(r, "Mutation.step", auth.Repair, func(_ context.Context, args struct{ N int }) (int, error) {
		if f.steps = append(f.steps, args.N); args.N == 0 {
			return 0, exec.Errorf(exec.BadInput, "zero")
		}
		return args.N, nil
	})
	exec.Object[item](r, "Item")
	mebibyte := strings.Repeat("x", 1<<20)
	exec.Get(r, "Item.text", func(item) string { return mebibyte })
	exec.Field(r, "Item.items", func(ctx context.Context, _ item, args struct{ First int }) ([]item, error) { return items(ctx, args) })
	exec.Batch(r, "Item.next", func(_ context.Context, all []item, _ exec.None) ([]item, error) {
		f.batches = append(f.batches, len(all))
		for i := range all {
			all[i].N++
		}
		return all, nil
	})
	exec.Batch(r, "Item.broken", func(context.Context, []item, exec.None) ([]int, error) {
		return nil, exec.Errorf(exec.NotFound, "gone")
	})
	var err error
	f.Schema, err = build(sdl, r)
	require.NoError(t, err)
	return f
}

func (f *fixture) run(ctx context.Context, query, variables string) string {
	operation, errs := f.Prepare(exec.Request{Query: query, Variables: []byte(variables)})
	response := exec.Response{Errors: errs}
	if errs == nil {
		response = operation.Execute(auth.WithPrincipal(ctx, auth.Anonymous()))
	}
	text, err := json.Marshal(response)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func repeat(n int, format string) (text string) {
	for i := range n {
		text += fmt.Sprintf(format, i, i+1)
	}
	return text
}

func TestAHarmfulOrWrongRequestIsRefusedBeforeItRuns(t *testing.T) {
	f := newFixture(t)
	const limit, invalid, input = "LIMIT_EXCEEDED", "GRAPHQL_VALIDATION_FAILED", "BAD_INPUT"
	for name, c := range map[string]struct{ query, variables, code, words string }{
		"fragment cycle":        {`{...a} fragment a on Query{...a}`, "", invalid, "spreads itself"},
		"unused fragment cycle": {`{echo} fragment a on Query{...a}`, "", invalid, "never used"},
		"fragment bomb":         {"{...f0}" + repeat(40, "fragment f%d on Query{...f%d ...f%[2]d}") + "fragment f40 on Query{echo}", "", limit, "repeats"},
		"deep brackets":         {"{echo(text:" + strings.Repeat("[", 100_000), "", limit, "nest"},
		"deep fields":           {"{item{" + strings.Repeat("next{", 19) + "n" + strings.Repeat("}", 21), "", limit, "depth"},
		"repeated fields":       {"{" + strings.Repeat("echo ", 101) + "}", "", limit, "repeats"},
		"many aliases":          {"{" + repeat(2001, "a%d_%d:echo ") + "}", "", limit, "more fields"},
		"many tokens":           {"{echo(text:[" + strings.Repeat("1 ", 15_000) + "])}", "", limit, "tokens"},
		"many bytes":            {strings.Repeat(" ", 1<<20) + "{echo}", "", limit, "bytes"},
		"high cost":             {"{items(first:1000){items(first:1000){n}}}", "", limit, "cost"},
		"long page":             {"{items(first:1001){n}}", "", limit, "first is 1001"},
		"negative page":         {"{items(first:-1){n}}", "", input, "negative"},
		"deep variables":        {"{echo}", `{"a":` + strings.Repeat("[", 65) + strings.Repeat("]", 65) + "}", limit, "nested"},
		"fraction for Int":      {"query($n:Int){echo(n:$n)}", `{"n":1.9}`, input, "$n is 1.9"},
		"string for Int":        {"query($n:Int){echo(n:$n)}", `{"n":"1"}`, input, "whole number"},
		"Int over 32 bits":      {"query($n:Int){echo(n:$n)}", `{"n":2147483648}`, input, "32 bits"},
		"string for Boolean":    {"query($y:Boolean){echo(yes:$y)}", `{"y":"no"}`, input, "true or false"},
		"number for String":     {"query($t:String){echo(text:$t)}", `{"t":1}`, input, "a string"},
		"enum in another case":  {"query($c:Colour){echo(colour:$c)}", `{"c":"red"}`, input, "RED, BLUE"},
		"unknown input field":   {"query($b:Box){echo(box:$b)}", `{"b":{"sise":1}}`, input, "$b.sise"},
		"missing variable":      {"query($n:Int!){echo(n:$n)}", `{}`, input, "missing"},
		"NUL":                   {`{echo(text:"a\u0000")}`, "", input, "U+0000"},
		"conflicting aliases":   {`{a:echo(n:1) a:echo(n:2)}`, "", invalid, "conflict"},
		"two operations":        {`query a{echo} query b{echo}`, "", invalid, "operationName"},
		"subscription":          {`subscription{echo}`, "", invalid, "subscription"},
		"syntax":                {`{echo`, "", "GRAPHQL_PARSE_FAILED", "Expected"},
	} {
		answer := gjson.Parse(f.run(t.Context(), c.query, c.variables))
		assert.Equal(t, c.code, answer.Get("errors.0.extensions.code").String(), name)
		assert.Contains(t, answer.Get("errors.0.message").String(), c.words, name)
		assert.False(t, answer.Get("data").Exists(), name)
	}
	assert.NotContains(t, f.run(t.Context(), "{echo(n:2147483648)}", ""), `"data"`)
}

func TestAValidRequestIsReadAsTheSpecificationSays(t *testing.T) {
	f := newFixture(t)
	for query, want := range map[string]string{
		`{echo(text:null)}`: `{"echo":"{ BLUE 5 false {2}}"}`,
		"# größe ✓\n{echo(text:\"\\uD83D\\uDE00ä\")}":                                            `{"echo":"{😀ä BLUE 5 false {2}}"}`,
		`query($n:Int!=7){echo(n:$n)}`:                                                           `{"echo":"{ BLUE 7 false {2}}"}`,
		`{z:item{n count} __typename a:item{__typename}}`:                                        `{"z":{"n":1,"count":1099511627776},"__typename":"Query","a":{"__typename":"Item"}}`,
		`{item{...f ...{next{count}} big @skip(if:true)}} fragment f on Item{next{n}}`:           `{"item":{"next":{"n":2,"count":1099511627776}}}`,
		`{item{n @include(if:false)} items(first:0){n}}`:                                         `{"item":{},"items":[]}`,
		`{__type(name:"Colour"){kind enumValues{name} fields{name}} no:__type(name:"No"){name}}`: `{"__type":{"kind":"ENUM","enumValues":[{"name":"RED"},{"name":"BLUE"}],"fields":null},"no":null}`,
	} {
		assert.Equal(t, `{"data":`+want+`}`, f.run(t.Context(), query, ""), query)
	}
	defaults := f.run(t.Context(), `{__schema{queryType{fields{args{defaultValue}}}}}`, "")
	assert.Equal(t, `[null,"5",null,"BLUE","{size:2}"]`, gjson.Get(defaults, "data.__schema.queryType.fields.0.args.#.defaultValue").Raw)
}

func TestAnErrorKeepsItsCodeAndNullsNoMoreThanItMust(t *testing.T) {
	answer := newFixture(t).run(t.Context(), `{a:item{broken} b:item{n big} panics leaks}`, "")
	assert.Equal(t, `{"a":null,"b":{"n":1,"big":null},"panics":null,"leaks":null}`, gjson.Get(answer, "data").Raw)
	assert.Equal(t, `["NOT_FOUND","INTERNAL","INTERNAL","UNAVAILABLE"]`, gjson.Get(answer, "errors.#.extensions.code").Raw)
	assert.Equal(t, `[["a","broken"],["b","big"],["panics"],["leaks"]]`, gjson.Get(answer, "errors.#.path").Raw)
	assert.NotContains(t, answer, "hunter2")
}

func TestSiblingsAreLoadedInOneCall(t *testing.T) {
	f := newFixture(t)
	answer := f.run(t.Context(), `{items(first:3){items(first:4){next{next{n}}}}}`, "")
	assert.Equal(t, []int{12, 12}, f.batches)
	assert.Equal(t, `[2,3,4,5]`, gjson.Get(answer, "data.items.2.items.#.next.next.n").Raw)
}

func TestMutationsRunInOrderAndStopAtAFailure(t *testing.T) {
	f := newFixture(t)
	answer := f.run(t.Context(), `mutation{z:step(n:3) a:step(n:1) m:step(n:0) b:step(n:9)}`, "")
	assert.Equal(t, []int{3, 1, 0}, f.steps)
	assert.Equal(t, `[null,["BAD_INPUT"]]`, gjson.Get(answer, "[data,errors.#.extensions.code]").Raw)
}

func TestAnAnswerOverTheLimitIsWithheld(t *testing.T) {
	answer := newFixture(t).run(t.Context(), `{items(first:65){text}}`, "")
	assert.Equal(t, `[null,["LIMIT_EXCEEDED"]]`, gjson.Get(answer, "[data,errors.#.extensions.code]").Raw)
}

func TestACancelledRequestLeavesNothingRunning(t *testing.T) {
	defer goleak.VerifyNone(t)
	f := newFixture(t)
	ctx, cancel := context.WithCancel(t.Context())
	f.waiting = cancel
	assert.Equal(t, `["TIMEOUT","TIMEOUT"]`, gjson.Get(f.run(ctx, `{waits item{next{n}}}`, ""), "errors.#.extensions.code").Raw)
	assert.Empty(t, f.batches)
}

func TestAnIncompleteSchemaFailsAtStartUp(t *testing.T) {
	r := new(exec.Registry)
	number := func(context.Context, exec.None) (int, error) { return 0, nil }
	exec.Root(r, "Query.open", "", number)
	for _, name := range []string{"bare", "text", "takes", "extra"} {
		exec.Root(r, "Query."+name, auth.Read, number)
	}
	_, err := build(`type Query { "d" lonely: Int  "d" open: Int  bare: Int  "d" text: String  "d" takes(n: Int): Int }`, r)
	for _, words := range []string{
		"lonely has no resolver", "open declares no permission", "bare has no description", "text gives int", "takes takes n", "extra has a resolver but",
	} {
		require.ErrorContains(t, err, "Query."+words)
	}
}

func FuzzAnyRequestGetsAnAnswer(f *testing.F) {
	f.Add(`query($b:Box,$s:Boolean!){echo(box:$b) items(first:2){...f @skip(if:$s)}} fragment f on Item{next{n}}`, `{"b":{"size":1},"s":false}`)
	f.Add(`{__schema{types{name fields{type{ofType{kind}}}}}}`, `null`)
	fixture := newFixture(f)
	f.Fuzz(func(t *testing.T, query, variables string) {
		assert.True(t, gjson.Valid(fixture.run(t.Context(), query, variables)))
	})
}
