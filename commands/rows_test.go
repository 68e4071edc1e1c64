package commands_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// perLine makes a job of each line, in the queue of that name. It first calls before.
func perLine(before func()) processors.Type {
	return processors.Type{
		Name:  "row",
		Queue: func(row processors.Payload) (string, error) { return string(row.Data), nil },
		Split: func(file processors.Payload) (rows []processors.Payload, _ error) {
			before()
			for row := range bytes.FieldsSeq(file.Data) {
				rows = append(rows, processors.Payload{ContentType: "application/json", Data: row})
			}
			return rows, nil
		},
	}
}

func fileOfRows(rows int) []intake.Submission {
	var file strings.Builder
	for i := range rows {
		fmt.Fprintln(&file, i)
	}
	return []intake.Submission{systemtest.Job("row", file.String())}
}

func TestAFileOfManyRowsGetsMoreTimeThanItsRequestHad(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	var request context.Context
	rig.Options.Types = []processors.Type{perLine(func() { <-request.Done() })}
	system := rig.Client()
	request, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	file := fileOfRows(3)
	file[0].Payload.Data = append(file[0].Payload.Data, bytes.Repeat([]byte("\n"), 100_000)...) // which buy time, and cost none
	receipt, err := system.Intake.Receive(request, systemtest.Operator, "http", file)
	require.NoError(t, err)
	assert.Len(t, receipt.Jobs, 3)
}

// BenchmarkMemoryOfRows reports the most memory that is in use while a file with the most rows is submitted, per row.
//
//	go test ./commands -run '^$' -bench MemoryOfRows -benchtime 1x
func BenchmarkMemoryOfRows(b *testing.B) {
	const rows = 100_000
	rig := systemtest.New(b)
	rig.Options.Types = []processors.Type{perLine(func() {})}
	system, file := rig.Client(), fileOfRows(rows)
	var most uint64
	for b.Loop() {
		most = max(most, mostInUse(func() {
			_, err := system.Intake.Submit(b.Context(), systemtest.Operator, file)
			require.NoError(b, err)
		}))
	}
	b.ReportMetric(float64(most)/rows, "B/row")
}
