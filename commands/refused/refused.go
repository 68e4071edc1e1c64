// Package refused keeps messages that could not become jobs, since their senders may never send them again.
//
// Messages whose senders were told of the refusal are bounded in count and bytes. Past a bound the oldest
// are dropped, and counted. An acknowledged message takes no part in that: it stays until an operator has dealt with it.
package refused

import (
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

//go:embed migrations
var migrations embed.FS

// Migrations is the tables that a Store needs.
func Migrations() migrate.Set { return migrate.Set{Name: "refused", Files: migrations} }

const (
	defaultMaxCount = 10_000
	defaultMaxBytes = 256 << 20
	// These lie above a submission's limits, so that a message over those is still refused when it is cut to these.
	maxQueues       = 64
	maxDependencies = 2000
)

// Message is what was sent, and why it was refused. The payload is kept exactly;
// texts are kept as domain.CleanText gives them.
type Message struct {
	Type        string
	Queues      []string
	DependsOn   []uuid.UUID
	RunAt       time.Time
	Priority    domain.Priority
	Key         string
	Sender      string // the actor
	Source      string // such as http, graphql or outbox
	ContentType string
	Payload     []byte
	Reason      string // content, since it may quote the payload
	Summary     string // Reason in Jobledger's own words; may be empty

	// DefaultQueue is its source's shared queue, if that has one.
	DefaultQueue string
	// Malformed names the parameters that could not be read, such as RunAt. Reason has the first one's text.
	Malformed []string

	// Acknowledged says that the sender takes the message for delivered. No bound drops it.
	Acknowledged bool
	// Original says where a source has left the message itself, such as a file's path or a dead letter topic.
	Original string
	// Unread says that the payload is not kept here, and lies only at Original.
	Unread bool
	// Waited is for how long it has been on its way here since it was refused, as in an agent's spool.
	Waited time.Duration
	// Upload, if it is set, stands for Payload.
	Upload Upload
}

// Digest tells messages apart by what was sent, and by whom.
func (m *Message) Digest() []byte {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %s %d %q %q %q %q\n", m.Type, m.Queues, m.DependsOn, m.RunAt.UnixMicro(), m.Key, m.Sender, m.Source, m.ContentType)
	hash.Write(m.Payload)
	if m.Upload.ID != uuid.Nil {
		hash.Write(m.Upload.ID[:])
	}
	if len(m.Malformed) > 0 {
		fmt.Fprintf(hash, "%q", m.Malformed)
	}
	return hash.Sum(nil)
}

// Store is the refused messages of one database.
type Store struct {
	Pool     *pgxpool.Pool
	MaxCount int64 // 10,000
	MaxBytes int64 // 256 MiB; the newest message stays whatever its size
}

// Keep adds messages, durably. One that is listed already is only counted.
func (s Store) Keep(ctx context.Context, messages ...Message) error {
	return pg.Durably(ctx, s.Pool, func(tx pgx.Tx) error { return s.KeepIn(ctx, tx, messages...) })
}

// KeepIn is Keep inside a READ COMMITTED transaction, which others then wait for.
// The database ends the transaction if it idles for ten seconds.
func (s Store) KeepIn(ctx context.Context, tx pgx.Tx, messages ...Message) error {
	if len(messages) == 0 {
		return nil
	}
	var batch pgx.Batch
	batch.Queue(`SELECT set_config('idle_in_transaction_session_timeout', '10s', true) FROM jobledger.refused_totals FOR UPDATE`)
	clean := domain.CleanText
	for _, m := range messages {
		queues := make([]string, min(len(m.Queues), maxQueues))
		for i := range queues {
			queues[i] = clean(m.Queues[i])
		}
		dependsOn := append([]uuid.UUID{}, m.DependsOn[:min(len(m.DependsOn), maxDependencies)]...)
		var runAt *time.Time
		var malformed []string
		for _, name := range []string{RunAt, DependsOn, Priority, Unknown} {
			if slices.Contains(m.Malformed, name) {
				malformed = append(malformed, name)
			}
		}
		priority := m.Priority
		if priority.Check() != nil {
			priority = 0
			malformed = append(malformed, Priority)
		}
		if year := m.RunAt.UTC().Year(); year < 1 || year > 9999 {
			malformed = append(malformed, RunAt)
		} else if !m.RunAt.IsZero() {
			runAt = &m.RunAt
		}
		batch.Queue(`
			INSERT INTO jobledger.refused_messages AS m
				(id, digest, type, queues, depends_on, run_at, key, sender, source, content_type, reason, size, payload,
				 acknowledged, original, unread, upload, summary, default_queue, malformed, refused_at, priority)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, coalesce($13, ''::bytea), $14, $15, $16, $17, $18, $19, coalesce($20::text[], '{}'),
				now() - $21::float8 * interval '1 second', $22)
			ON CONFLICT (digest) WHERE NOT submitted DO UPDATE SET
				times = m.times + 1, reason = excluded.reason, summary = excluded.summary, original = excluded.original,
				acknowledged = m.acknowledged OR excluded.acknowledged`,
			uuid.Must(uuid.NewV7()), m.Digest(), clean(m.Type), queues, dependsOn, runAt, clean(m.Key), clean(m.Sender),
			clean(m.Source), clean(m.ContentType), clean(m.Reason), int64(len(m.Payload))+m.Upload.Size, m.Payload,
			m.Acknowledged, clean(m.Original), m.Unread, uuid.NullUUID{UUID: m.Upload.ID, Valid: m.Upload.ID != uuid.Nil}, clean(m.Summary),
			clean(m.DefaultQueue), malformed, max(m.Waited, 0).Seconds(), int16(priority))
	}
	// Those that were submitted go first, and are no loss.
	batch.Queue(`
		WITH ranked AS (
			SELECT id, count(*) OVER newest AS nth, sum(size) OVER newest AS bytes
			FROM jobledger.refused_messages WHERE submitted OR NOT acknowledged
			WINDOW newest AS (ORDER BY submitted, number DESC)
		), gone AS (
			DELETE FROM jobledger.refused_messages m USING ranked r
			WHERE m.id = r.id AND r.nth > 1 AND (r.nth > $1 OR r.bytes > $2::bigint) RETURNING m.submitted
		)
		UPDATE jobledger.refused_totals SET dropped = dropped + (SELECT count(*) FROM gone WHERE NOT submitted)`,
		cmp.Or(s.MaxCount, defaultMaxCount), cmp.Or(s.MaxBytes, defaultMaxBytes))
	return tx.SendBatch(ctx, &batch).Close()
}

// What Message.Malformed may name.
const (
	RunAt     = "run_at"
	DependsOn = "depends_on"
	Priority  = "priority"
	Unknown   = "unknown" // a parameter that does not exist
)
