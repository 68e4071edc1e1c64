package activity

import (
	"context"
	_ "embed"
	"math"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/internal/generations"
	"github.com/jobledger/jobledger/projections/internal/jobs"
)

//go:embed reads.sql
var readTables string

// addingReadTables extends the upgrade from version 1, whose ledger has no reads.
func addingReadTables(upgrade generations.Upgrade) generations.Upgrade {
	return func(ctx context.Context, tx pgx.Tx, log ledger.Log) error {
		if _, err := tx.Exec(ctx, readTables); err != nil {
			return err
		}
		return upgrade(ctx, tx, log)
	}
}

// writeReads indexes the reads of contents among some commits, by actor and by job.
func writeReads(ctx context.Context, tx pgx.Tx, commits []domain.Commit) error {
	var statements pgx.Batch
	for i := range commits {
		if commits[i].Stream != domain.ReadsStream {
			continue
		}
		if read, ok := commits[i].Events[0].Fact.(*domain.ContentRead); ok {
			queueRead(&statements, &commits[i], read)
		}
	}
	if statements.Len() == 0 {
		return nil
	}
	return tx.SendBatch(ctx, &statements).Close()
}

func queueRead(statements *pgx.Batch, commit *domain.Commit, read *domain.ContentRead) {
	position := int64(commit.Position)
	statements.Queue(`INSERT INTO content_reads VALUES ($1, $2, $3)`, position, commit.At, jobs.WithoutNUL(commit.Events[0].Actor))
	var ids [][16]byte
	for number, contents := range read.Contents {
		for _, id := range contents.Jobs {
			ids = append(ids, id)
		}
		if contents.Scope != nil {
			queueScope(statements, commit, number, contents.Scope)
		}
	}
	if len(ids) > 0 {
		statements.Queue(`INSERT INTO content_read_jobs SELECT DISTINCT unnest($1::uuid[]), $2::bigint`, ids, position)
	}
}

func queueScope(statements *pgx.Batch, commit *domain.Commit, number int, scope *domain.ReadScope) {
	through := int64(commit.Position)
	var until *time.Time
	if scope.Seconds > 0 {
		through = math.MaxInt64
		until = new(commit.At.Add(time.Duration(scope.Seconds) * time.Second))
	}
	if scope.Through > 0 {
		through = min(through, int64(scope.Through))
	}
	queues := storables(scope.Queues)
	if queues == nil {
		queues = []string{""}
	}
	statements.Queue(`
		INSERT INTO content_read_scopes
		SELECT DISTINCT unnest($1::text[]), $2::bigint, $3::integer, $4::text[], $5::bigint, $6::bigint, $7::bigint, $8::timestamptz`,
		queues, int64(commit.Position), number, storables(scope.Types), int64(scope.From), through, int64(scope.EventsFrom), until)
}

func storables(texts []string) (list []string) {
	for _, text := range texts {
		list = append(list, jobs.WithoutNUL(text))
	}
	return list
}
