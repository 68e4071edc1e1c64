package aleaud

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	// remembered is for how long after its last job has finished an IDoc's status can still change.
	remembered = 90 * 24 * time.Hour
	pruneBatch = 1000
)

// catchUp brings the tables up to the ledger's present end.
func (l *leader) catchUp(ctx context.Context) error {
	from, err := l.Position(ctx)
	if err != nil {
		return err
	}
	head, err := l.opts.Log.Head(ctx)
	if err != nil || head == from {
		return err
	}
	return ledger.FollowThrough(ctx, l.opts.Log, from, head, func(batch ledger.Batch) error {
		return l.locked(ctx, func(tx pgx.Tx, at domain.Position) error { return record(ctx, tx, batch, at) })
	})
}

// record writes a batch to the tables, but for the commits up to a position, which another leader has recorded.
func record(ctx context.Context, tx pgx.Tx, batch ledger.Batch, after domain.Position) error {
	var commits []domain.Commit
	for i := range batch.Commits {
		commit, err := batch.Commits[i].Decode()
		if err != nil {
			return err
		}
		if commit.Position > after {
			commits = append(commits, commit)
		}
	}
	stored, err := loadJobs(ctx, tx, "id", namedIn(commits))
	if err != nil {
		return err
	}
	f := newFold(stored)
	for _, commit := range commits {
		for _, e := range commit.Events {
			f.apply(e, commit.Position)
		}
	}
	if err := f.save(ctx, tx); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `UPDATE jobledger.aleaud_cursor SET position = $1 WHERE position < $1`, int64(batch.Through))
	return err
}

func (f *fold) save(ctx context.Context, tx pgx.Tx) error {
	if len(f.changed) == 0 {
		return nil
	}
	fresh, err := saveArrivals(ctx, tx, f.arrivals)
	if err != nil {
		return err
	}
	if err := saveJobs(ctx, tx, slices.Collect(maps.Values(f.changed))); err != nil {
		return err
	}
	withCopies, err := loadJobs(ctx, tx, "first_job", slices.Collect(maps.Keys(f.copied)))
	if err != nil {
		return err
	}
	if err := saveJobs(ctx, tx, markReplaced(withCopies)); err != nil {
		return err
	}
	if err := saveIDocs(ctx, tx, fresh); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		WITH touched AS (UPDATE jobledger.aleaud_arrivals SET changed_at = now() WHERE first_job = ANY($1) AND changed_at < now())
		UPDATE jobledger.aleaud_idocs SET due = true WHERE first_job = ANY($1) AND NOT due`, unprepared, slices.Collect(maps.Keys(f.due)))
	return err
}

// unprepared has a statement planned for its own values. A plan that was kept from when the tables were empty would scan them.
const unprepared = pgx.QueryExecModeCacheDescribe

// loadJobs returns the jobs that have one of the ids in a column.
func loadJobs(ctx context.Context, tx pgx.Tx, column string, ids []uuid.UUID) ([]*job, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	rows, _ := tx.Query(ctx, `
		SELECT id, first_job, original, parent, since, ignored, replaced, already_made, type, state, detail
		FROM jobledger.aleaud_jobs WHERE `+column+` = ANY($1)`, unprepared, ids)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (*job, error) {
		var j job
		var detail []byte
		err := row.Scan(&j.ID, &j.first, &j.original, &j.parent, &j.since, &j.ignored, &j.replaced, &j.alreadyMade, &j.Type, &j.State, &detail)
		if err == nil && len(detail) > 0 {
			err = json.Unmarshal(detail, &j.Job)
		}
		return &j, err
	})
}

type jobRow struct {
	ID          uuid.UUID       `json:"id"`
	First       uuid.UUID       `json:"first_job"`
	Original    uuid.UUID       `json:"original"`
	Parent      uuid.UUID       `json:"parent"`
	Since       domain.Position `json:"since"`
	Standing    standing        `json:"standing"`
	Ignored     bool            `json:"ignored"`
	Replaced    bool            `json:"replaced"`
	AlreadyMade []string        `json:"already_made"`
	Type        string          `json:"type"`
	State       domain.State    `json:"state"`
	Detail      string          `json:"detail"`
}

func saveJobs(ctx context.Context, tx pgx.Tx, jobs []*job) error {
	for some := range slices.Chunk(jobs, ledger.MaxBatchCommits) {
		rows := make([]jobRow, len(some))
		for i, j := range some {
			rows[i] = jobRow{j.ID, j.first, j.original, j.parent, j.since, j.standing(), j.ignored, j.replaced, j.alreadyMade, j.Type, j.State, ""}
			if j.State.Finished() {
				continue
			}
			j.Error, j.Summary = "", "" // no content is kept here
			detail, err := json.Marshal(j.Job)
			if err != nil {
				return err
			}
			rows[i].Detail = string(detail)
		}
		_, err := tx.Exec(ctx, `
			INSERT INTO jobledger.aleaud_jobs SELECT * FROM json_populate_recordset(NULL::jobledger.aleaud_jobs, $1)
			ON CONFLICT (id) DO UPDATE SET (standing, ignored, replaced, type, state, detail) =
				(excluded.standing, excluded.ignored, excluded.replaced, excluded.type, excluded.state, excluded.detail)`, rows)
		if err != nil {
			return err
		}
	}
	return nil
}

// saveArrivals returns those that were not stored before, oldest first.
func saveArrivals(ctx context.Context, tx pgx.Tx, arrivals map[uuid.UUID]*arrival) (fresh []*arrival, _ error) {
	var firsts []uuid.UUID
	var jobs, seen []int
	for first, a := range arrivals {
		firsts = append(firsts, first)
		jobs = append(jobs, a.Jobs)
		seen = append(seen, a.seen)
	}
	rows, _ := tx.Query(ctx, `
		INSERT INTO jobledger.aleaud_arrivals AS a (first_job, jobs, seen) SELECT * FROM unnest($1::uuid[], $2::integer[], $3::integer[])
		ON CONFLICT (first_job) DO UPDATE SET seen = a.seen + excluded.seen RETURNING first_job, seen`, firsts, jobs, seen)
	var first uuid.UUID
	var total int
	_, err := pgx.ForEachRow(rows, []any{&first, &total}, func() error {
		if a := arrivals[first]; a.seen == total {
			fresh = append(fresh, a)
		}
		return nil
	})
	slices.SortFunc(fresh, func(a, b *arrival) int { return cmp.Compare(a.since, b.since) })
	return fresh, err
}

type idocRow struct {
	JobType  string      `json:"job_type"`
	Identity string      `json:"identity"`
	First    uuid.UUID   `json:"first_job"`
	IDoc     domain.IDoc `json:"idoc"`
}

// saveIDocs lets each IDoc take the place of an earlier one with its number. SAP knows
// an IDoc by its number alone, and would take the earlier one's status for the later one's.
func saveIDocs(ctx context.Context, tx pgx.Tx, arrivals []*arrival) error {
	latest := map[[2]string]idocRow{}
	for _, a := range arrivals {
		for _, idoc := range a.IDocs {
			row := idocRow{a.jobType, identity(idoc), a.First, idoc}
			latest[[2]string{row.JobType, row.Identity}] = row
		}
	}
	if len(latest) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO jobledger.aleaud_idocs (job_type, identity, first_job, idoc)
		SELECT job_type, identity, first_job, idoc FROM json_populate_recordset(NULL::jobledger.aleaud_idocs, $1)
		ON CONFLICT (job_type, identity) DO UPDATE SET first_job = excluded.first_job, idoc = excluded.idoc, told = DEFAULT, due = DEFAULT`,
		slices.Collect(maps.Values(latest)))
	return err
}

// identity tells IDocs apart as the check for duplicates does, and sorts them by sender and number.
func identity(idoc domain.IDoc) string {
	return fmt.Sprintf("%s\t%s\t%s\t%016s\t%t", idoc.Sender.Number, idoc.Sender.Port, idoc.Client, idoc.Number, idoc.Test)
}

// prune forgets the arrivals whose jobs all finished long ago.
func (l *leader) prune(ctx context.Context) error {
	for more := true; more; {
		err := l.locked(ctx, func(tx pgx.Tx, _ domain.Position) error {
			deleted, err := tx.Exec(ctx, `
				DELETE FROM jobledger.aleaud_arrivals WHERE first_job = ANY(ARRAY(
					SELECT first_job FROM jobledger.aleaud_arrivals a
					WHERE changed_at < now() - $1::interval
					  AND NOT EXISTS (SELECT FROM jobledger.aleaud_jobs WHERE first_job = a.first_job AND standing IN ($2, $3))
					ORDER BY changed_at LIMIT $4))`, unprepared, remembered, open, failed, pruneBatch)
			more = deleted.RowsAffected() == pruneBatch
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
