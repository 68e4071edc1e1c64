package main

import (
	"bytes"
	"os"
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
	require.NoError(t, rig.DB.QueryRow(t.Context(), `SELECT b::text FROM public.batches b`).Scan(&stored))
	assert.Equal(t, "(8150,2100,2025-0042)", stored)
}

func TestABatchWithoutItsNumberIsRefused(t *testing.T) {
	_, err := batches{}.Split(example(t, "batch.xml", "2025-0042", ""))
	assert.EqualError(t, err, "IDoc 52002 needs both MATERIAL and BATCH (line 3, column 3)")
}
