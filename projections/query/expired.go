package query

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// expiryPage is how many jobs retention is given at a time.
const expiryPage = 2000

// Expiry is the rule of one job type.
type Expiry struct {
	Type   string
	Before time.Time // a job that finished by then is past its retention
	Forget bool
}

// OldJobs returns a page of the positions, after a given one, of the jobs that a rule's type had by the rule's time.
func (r *Reads) OldJobs(ctx context.Context, rule Expiry, after domain.Position) ([]domain.Position, error) {
	// Written as a range, the condition can be served only by the index on the type.
	return collect(ctx, r, pgx.RowTo[domain.Position], `
		WITH page AS (
			SELECT position, created_at FROM jobledger.job_origins
			WHERE (type, position) > ($1, $2) AND type <= $1 ORDER BY type, position LIMIT $4
		)
		SELECT position FROM page WHERE position <= (SELECT max(position) FROM page WHERE created_at <= $3) ORDER BY position`,
		rule.Type, after, rule.Before, expiryPage)
}

// Reindexing is the latest commit that has replaced a job's attributes.
type Reindexing struct {
	At       domain.Position
	Position domain.Position // of the job
	Type     string
}

// Reindexed returns a page of the reindexings after a position. It has all the jobs of each commit that it names.
func (r *Reads) Reindexed(ctx context.Context, after domain.Position) ([]Reindexing, error) {
	return collect(ctx, r, pgx.RowToStructByPos[Reindexing], `
		SELECT indexed_position, position, type FROM jobledger.job_origins WHERE indexed_position > $1
		ORDER BY indexed_position FETCH FIRST ($2::bigint) ROWS WITH TIES`, after, expiryPage)
}

const (
	// finishedAtSQL gives the rows o and f of the job at the position p, if it is finished.
	finishedAtSQL = `
		LATERAL (SELECT * FROM jobledger.job_origins WHERE position = p LIMIT 1) o CROSS JOIN
		LATERAL (SELECT * FROM jobledger.jobs_finished WHERE position = o.position LIMIT 1) f`
	lastCommitSQL = `greatest(f.last_position, o.indexed_position)`
	isColdSQL     = `(SELECT block FROM jobledger.cold_commit(p)) IS NOT NULL`
)

// Expired names the streams of those jobs at the positions that are past their retention: the jobs that
// are to be forgotten, or else those whose end, or later reindexing, is yet to be copied.
func (r *Reads) Expired(ctx context.Context, rules []Expiry, toForget bool, positions []domain.Position) ([]string, error) {
	var types []string
	var befores []time.Time
	var forgets []bool
	for _, rule := range rules {
		types = append(types, rule.Type)
		befores = append(befores, rule.Before)
		forgets = append(forgets, rule.Forget)
	}
	return collect(ctx, r, scanStream, `
		SELECT CASE WHEN o.queues IS NULL THEN o.queue END, o.id FROM unnest($1::bigint[]) p CROSS JOIN `+finishedAtSQL+`
		JOIN unnest($2::text[], $3::timestamptz[], $4::boolean[]) AS rule (type, before, forget) ON rule.type COLLATE "C" = o.type
		WHERE f.finished_at <= rule.before AND CASE
			WHEN rule.forget AND f.edits IS NULL AND f.state = 'SUCCEEDED' AND NOT `+isColdSQL+` THEN $5
			ELSE NOT $5 AND `+history.NotCatalogued(lastCommitSQL)+` END
		ORDER BY p`, positions, types, befores, forgets, toForget)
}

// scanStream reads a job's queue, which is NULL for a unit, and its id.
func scanStream(row pgx.CollectableRow) (string, error) {
	var queue *string
	var id [16]byte
	err := row.Scan(&queue, &id)
	if queue == nil {
		return domain.UnitStream(id), err
	}
	return domain.QueueStream(*queue), err
}

// Retired parts the jobs at the positions. A retired one is forgotten, or is copied from its creation
// to its end. Whatever the rules become, Expired does not name it again unless it is reindexed.
func (r *Reads) Retired(ctx context.Context, positions []domain.Position) (retired, others []domain.Position, _ error) {
	err := r.snapshot(ctx, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, `
			WITH judged AS MATERIALIZED (
				SELECT p, CASE
					WHEN `+isColdSQL+` THEN NOT (SELECT `+history.NotCatalogued(lastCommitSQL)+` FROM `+finishedAtSQL+`)
					ELSE NOT (`+history.NotCatalogued("p")+`) END AS retired
				FROM unnest($1::bigint[]) p
			)
			SELECT array_agg(p) FILTER (WHERE retired), array_agg(p) FILTER (WHERE retired IS NOT TRUE) FROM judged`, positions).Scan(&retired, &others)
	})
	return retired, others, err
}
