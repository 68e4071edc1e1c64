package postgres

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/commands/intake"
	refusals "github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/processors"
)

//go:embed outbox_migrations
var outboxMigrations embed.FS

// Outbox takes submissions inside callers' transactions, which never touch the log or its lock.
type Outbox struct {
	opts OutboxOptions
	db   *DB
}

// OutboxOptions is where an outbox's rows go, and where it says how it is doing.
type OutboxOptions struct {
	Intake   intake.Port
	Refused  refusals.Store
	Channels channels.Board
}

// OutboxMigrations returns the table that an Outbox needs.
func OutboxMigrations() migrate.Set { return migrate.Set{Name: "outbox", Files: outboxMigrations} }

// Outbox returns the database's outbox.
func (db *DB) Outbox(opts OutboxOptions) *Outbox { return &Outbox{opts, db} }

// Submit checks submissions and writes them through tx. It returns the jobs that they will become.
func (o *Outbox) Submit(ctx context.Context, tx pgx.Tx, actor string, submissions []intake.Submission) ([]intake.Submitted, error) {
	if conn := tx.Conn(); conn != nil && !speaksUTF8(conn) {
		return nil, fmt.Errorf("the transaction's connection has the client_encoding %s, which would garble text. Add client_encoding=UTF8 to its URL",
			conn.PgConn().ParameterStatus("client_encoding"))
	}
	staged, jobs, err := o.opts.Intake.Stage(ctx, actor, submissions, func(ctx context.Context, ids []uuid.UUID) ([]uuid.UUID, error) {
		// Only tx sees its own rows, and its snapshot may be too old for those of others.
		const query = `SELECT id FROM jobledger.outbox, unnest(ids) id WHERE id = ANY ($1::text[]::uuid[])`
		rows, _ := tx.Query(ctx, query, uuid.UUIDs(ids).Strings())
		own, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
		if err != nil {
			return nil, err
		}
		rows, _ = o.db.pool.Query(ctx, query, uuid.UUIDs(ids).Strings())
		return pgx.AppendRows(own, rows, pgx.RowTo[uuid.UUID])
	})
	if err != nil {
		return nil, err
	}
	var batch pgx.Batch
	for i := range staged {
		s := &staged[i]
		parts, err := encodeParts(s)
		if err != nil {
			return nil, err
		}
		var runAt *time.Time
		if !s.RunAt.IsZero() {
			runAt = &s.RunAt
		}
		var trace domain.Trace
		if s.Trace != nil {
			trace = *s.Trace
		}
		// Ids go as text, which a connection in any of pgx's modes can send.
		batch.Queue(`
			INSERT INTO jobledger.outbox (ids, actor, type, content_type, queues, depends_on, run_at, key, payload, parts, traceparent, tracestate, priority)
			VALUES ($1::text[]::uuid[], $2, $3, $4, coalesce($5::text[], '{}'), $6::text[]::uuid[], $7, $8, coalesce($9::bytea, ''), $10, $11, $12, nullif($13, ''))`,
			uuid.UUIDs(s.IDs).Strings(), s.Actor, s.Type, s.Payload.ContentType, s.Queues, uuid.UUIDs(s.DependsOn).Strings(),
			runAt, s.Key, s.Payload.Data, parts, trace.Parent, trace.State, s.Priority.String())
	}
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return nil, fmt.Errorf("write to Jobledger's outbox: %w", err)
	}
	return jobs, nil
}

// storedPart is a processors.Part in the column parts.
type storedPart struct {
	Whole       bool              `json:"whole,omitempty"` // its bytes are the row's payload
	Data        []byte            `json:"data,omitempty"`
	ContentType string            `json:"contentType,omitempty"`
	Format      int               `json:"format,omitempty"` // as in domain.Content
	Queue       string            `json:"queue,omitempty"`
	Key         []byte            `json:"key,omitempty"`
	Attributes  map[string]string `json:"attributes,omitempty"`

	MoreValues map[string][]string `json:"moreValues,omitempty"`
}

func encodeParts(s *intake.Staged) ([]byte, error) {
	stored := make([]storedPart, len(s.Parts))
	for i, part := range s.Parts {
		stored[i] = storedPart{
			ContentType: part.Payload.ContentType, Format: domain.PayloadFormat, Queue: part.Queue, Key: []byte(part.Key),
			Attributes: part.Attributes, MoreValues: part.MoreValues,
		}
		stored[i].Whole = bytes.Equal(part.Payload.Data, s.Payload.Data)
		if !stored[i].Whole {
			stored[i].Data = part.Payload.Data
		}
	}
	return json.Marshal(stored)
}

// decodeParts returns none for what it cannot read, so that the job type reads the payload again.
func decodeParts(data, whole []byte) []processors.Part {
	var stored []storedPart
	if json.Unmarshal(data, &stored) != nil {
		return nil
	}
	var parts []processors.Part
	for _, part := range stored {
		if part.Whole {
			part.Data = whole
		}
		parts = append(parts, processors.Part{
			Payload: processors.StoredPayload(domain.Content{Type: part.ContentType, Format: part.Format}, part.Data),
			Queue:   part.Queue, Key: string(part.Key), Attributes: part.Attributes, MoreValues: part.MoreValues,
		})
	}
	return parts
}
