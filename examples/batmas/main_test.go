package main

import (
	"bytes"
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/migrate"
	"github.com/jobledger/jobledger/internal/pgtest"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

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

	pool := pgtest.Pool(t, pgtest.URL(t))
	name, files := batches{}.Migrations()
	require.NoError(t, migrate.Apply(t.Context(), pool, migrate.Set{Name: name, Files: files}))
	record := &attempt.Record{Begin: func(context.Context) (attempt.Tx, error) { return pool, nil }}
	require.NoError(t, batches{}.Process(t.Context(), attempt.Bind(&processors.Job{Payload: batch[0].Payload}, record)))

	var stored string
	require.NoError(t, pool.QueryRow(t.Context(), `SELECT b::text FROM batches b`).Scan(&stored))
	assert.Equal(t, "(8150,2100,2025-0042)", stored)
}

func TestABatchWithoutItsNumberIsRefused(t *testing.T) {
	_, err := batches{}.Split(example(t, "batch.xml", "2025-0042", ""))
	assert.EqualError(t, err, "IDoc 52002 needs both MATERIAL and BATCH (line 3, column 3)")
}
