package jq_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/processors/jq"
)

func TestAMapWithCSVGivesAHeaderAndARowForEachValue(t *testing.T) {
	plain := jq.CSV{Columns: []string{"b", "a"}, Delimiter: ";"}
	forPeople := jq.CSV{Columns: []string{"b", "a"}, Delimiter: ";", Spreadsheet: true}
	for _, c := range []struct {
		format     jq.CSV
		rows, want string
	}{
		{plain, `[]`, "b;a\r\n"},
		{plain, `[{"a":"0001","b":12345678901234567890.10},{"a":true,"b":null},{}]`, "b;a\r\n12345678901234567890.10;0001\r\n;true\r\n;\r\n"},
		{plain, `[{"b":"x;y","a":"5\" ä,"},{"b":"1\n2\r3\r\n","a":" x"}]`, "b;a\r\n\"x;y\";\"5\"\" ä,\"\r\n\"1\n2\r3\r\n\";\" x\"\r\n"},
		{plain, `[{"b":"=1+1","a":"-5"}]`, "b;a\r\n=1+1;-5\r\n"},
		{forPeople, `[{"b":"=1+1","a":-5},{"b":"x,@y","a":"x;+y"}]`, "b;a\r\n'=1+1;-5\r\nx,'@y;\"x;'+y\"\r\n"},
		{forPeople, `[{"b":"ä"}]`, "\uFEFFb;a\r\nä;\r\n"},
		{jq.CSV{Columns: []string{"x,y"}, Delimiter: ","}, `[{}]`, "\"x,y\"\r\n\"\"\r\n"},
	} {
		sent, err := compile(t, `.[]`).Map(t.Context(), input(c.rows), &c.format)
		require.NoError(t, err, c.rows)
		assert.Equal(t, c.want, string(sent.Data))
		assert.Equal(t, "text/csv; charset=utf-8", sent.ContentType)
	}
}

func TestAValueThatDoesNotFitTheColumnsFailsTheJob(t *testing.T) {
	jq.SetTimeLimit(t, time.Hour)
	for source, cause := range map[string]string{
		`[{a: 1}]`:                 `must be an object: row 2 would be [{"a":1}]`,
		`{a: 1}, {A: 1}`:           `a key that is no column: "A", in row 3`,
		`{a: [1]}`:                 "cannot hold a list or an object: a has [1] in row 2",
		`{a: nan}`:                 "cannot be written",
		`repeat({a: ("x" * 1e6)})`: "output is larger than the limit of 32 MiB",
	} {
		sent, err := compile(t, source).Map(t.Context(), input(""), &jq.CSV{Columns: []string{"a"}, Delimiter: ","})
		assert.ErrorContains(t, err, cause)
		assert.True(t, isPermanent(err))
		assert.Empty(t, sent.Data)
	}
}
