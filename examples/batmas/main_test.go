package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/jobledgertest"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
)

func TestMain(m *testing.M) { jobledgertest.Main(m) }

// example reads an example IDoc with one text replaced.
func example(t *testing.T, path, old, replacement string) processors.Payload {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return processors.Payload{Data: bytes.ReplaceAll(data, []byte(old), []byte(replacement))}
}

func TestABatchJoinsItsMaterialsQueueAndIsStored(t *testing.T) {
	material, err := matmas.Type().Processor.(processors.Splitter).Split(example(t, "../idoc/material.xml", "PUMP-100", "8150"))
	require.NoError(t, err)
	batch, err := batches{}.Split(example(t, "batch.xml", "PUMP-100", "000000000000008150"))
	require.NoError(t, err)
	assert.Equal(t, material[0].Queue, batch[0].Queue)

	rig := jobledgertest.Start(t, processors.Type{Name: "BATMAS", Processor: batches{}})
	outcome := rig.Run(jobledger.Job{Type: "BATMAS", Payload: batch[0].Payload.Data})
	require.Equal(t, domain.Succeeded, outcome.State, outcome.Error)

	var stored string
	require.NoError(t, rig.DB.QueryRow(t.Context(), `SELECT (material, plant, batch, expiry_date)::text FROM public.batches`).Scan(&stored))
	assert.Equal(t, "(8150,2100,2025-0042,20270331)", stored)
}

func TestNeitherAnOlderNorATestIDocOverwritesNewerData(t *testing.T) {
	rig := jobledgertest.Start(t, processors.Type{Name: "BATMAS", Processor: batches{}})
	data, err := os.ReadFile("batch.xml")
	require.NoError(t, err)
	for _, step := range []struct{ why, sender, serial, flag, date, want string }{
		{"the first", "A", "20250303120005", "", "20270101", "20270101"},
		{"an older one", "A", "20250303120001", "", "20270102", "20270101"},
		{"a test", "A", "20250303120009", "X", "20270103", "20270101"},
		{"no news", "A", "20250303120008", "", "/", "20270101"},
		{"newer than the last that had a date", "A", "20250303120006", "", "20270104", "20270104"},
		{"no time stamp", "A", "", "", "20270105", "20270105"},
		{"an older one after that", "A", "20250303120005", "", "20270106", "20270105"},
		{"another sender", "B", "20250303110000", "", "20270107", "20270107"},
	} {
		payload := strings.NewReplacer("PRDCLNT200", step.sender, "20250303081500", step.serial, "20270331", step.date,
			"<SERIAL>", "<TEST>"+step.flag+"</TEST><SERIAL>").Replace(string(data))
		outcome := rig.Run(jobledger.Job{Type: "BATMAS", Payload: []byte(payload)})
		require.Equal(t, domain.Succeeded, outcome.State, outcome.Error)
		var stored string
		require.NoError(t, rig.DB.QueryRow(t.Context(), `SELECT expiry_date FROM public.batches`).Scan(&stored))
		assert.Equal(t, step.want, stored, step.why)
	}
}

func TestABatchWithoutItsNumberIsRefused(t *testing.T) {
	_, err := batches{}.Split(example(t, "batch.xml", "2025-0042", ""))
	assert.EqualError(t, err, "IDoc 52002 needs both MATERIAL and BATCH (line 3, column 3)")
}
