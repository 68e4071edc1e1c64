package jobtypes

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/processors"
)

const byOrder = `queue: {csv: Order, prefix: "o:"}, attributes: {item: {csv: Item No.}}`

func TestEachRowIsAJobThatCanBeSubmittedAgain(t *testing.T) {
	rows := hook(t, byOrder)
	parts, err := intake.Split(rows, payload("Orders\n order ;Item no.\r\n 007 ;\"<ü>\r\n\"\"\"\r\n8;Seal\r\n"))
	require.NoError(t, err)
	require.Len(t, parts, 2)
	assert.Equal(t, `{"Order":" 007 ","Item no.":"<ü>\r\n\""}`, string(parts[0].Payload.Data))
	assert.Equal(t, "application/json", parts[0].Payload.ContentType)
	assert.Equal(t, "o:007", parts[0].Queue)
	assert.Equal(t, map[string]string{"item": "Seal"}, parts[1].Attributes)
	for _, part := range parts {
		again, err := intake.Single(rows, part.Payload)
		require.NoError(t, err)
		assert.Equal(t, part, again)
	}
}

func TestAFileOrARowIsRefusedWithItsCause(t *testing.T) {
	rows := hook(t, byOrder)
	for text, want := range map[string]string{
		"Order,N\n7,1\n\n ,2\n":                  `row 4: the column "Order" is empty`,
		"Order,N\n7,1\n\"a\nb\",2\n":             "row 3: the queue name",
		"Order\n" + strings.Repeat("7\n", 1e5+1): "row 100002 is beyond the limit of 100000 rows",
		`{"Order": "7",}`:                        "malformed JSON at line 1",
		`{"Order": "7", "N": 1}`:                 `the value at "N" is no text`,
		`{"Order": "7", "Order": "8"}`:           "a column twice",
		`{"Item": "7"}`:                          "no value at Order",
	} {
		_, err := intake.Split(rows, payload(text))
		assert.ErrorContains(t, err, want)
	}
	_, err := load(t, "a: {processor: exec, command: [x], queue: [{json: id}, {csv: Order}]}")
	assert.ErrorContains(t, err, "cannot stand in a list")
}

func TestAGoProgramsTypeTakesRowsAndChecksEach(t *testing.T) {
	type row struct {
		N int `json:",string"`
	}
	own := processors.Type{Name: "own", Processor: processors.JSON(func(context.Context, *processors.Job, row) error { return nil })}
	types, err := built(t, "own: {queue: {csv: Order}}", own)
	require.NoError(t, err)
	parts, err := intake.Split(types["own"], payload("Order,N\n7,1\n8,2\n"))
	require.NoError(t, err)
	assert.Len(t, parts, 2)
	_, err = intake.Split(types["own"], payload("Order,N\n7,1\n8,x\n"))
	assert.ErrorContains(t, err, "message 2 of 2")
}

func TestANodeStartsNoMoreJobsThanItHasWorkers(t *testing.T) {
	types, err := built(t, "a: {processor: exec, command: [x], workers: 3}")
	require.NoError(t, err)
	assert.Equal(t, 3, types["a"].NodeConcurrency)
}
