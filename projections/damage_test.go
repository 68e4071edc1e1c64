package projections_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func (r *rig) backlog() (states []domain.State, asOf domain.Position, err error) {
	asOf, err = r.Backlog(r.ctx, []domain.Slot{domain.QueueSlot("q")}, nil, func(job *domain.Job) { states = append(states, job.State) })
	return states, asOf, err
}

// blockedQueue gives the queue q a finished job, a FAILED head and a job behind that.
func (r *rig) blockedQueue() {
	start := []domain.Fact{&domain.JobQueued{}, &domain.JobDispatched{Node: "a"}, &domain.JobStarted{Attempt: 1, Node: "a"}}
	r.record(r.submit("done", "q"), append(start, &domain.JobSucceeded{Attempt: 1})...)
	r.record(r.submit("head", "q"), append(start, &domain.JobFailed{Attempt: 1, Error: "no"})...)
	r.submit("behind", "q")
}

// awaitRepair waits for the right backlog, and requires that no other is given meanwhile.
func (r *rig) awaitRepair(after string) {
	r.t.Helper()
	for deadline := time.Now().Add(waitTimeout); ; time.Sleep(10 * time.Millisecond) {
		states, asOf, err := r.backlog()
		if err == nil && len(states) == 0 && asOf == 0 {
			continue // new tables, which are true as of position 0
		}
		if err == nil {
			require.Equal(r.t, []domain.State{domain.Failed, domain.Created}, states, after)
			return
		}
		require.ErrorIs(r.t, err, query.ErrStopped, after)
		require.True(r.t, time.Now().Before(deadline), "after %s: %v", after, err)
	}
}

func (r *rig) liveSchema() string {
	return r.texts(`SELECT 'jobledger_jobs_' || number FROM jobledger.generations WHERE projection = 'jobs' AND stage = 'live'`)[0]
}

func TestDamagedReadModelsGiveNoAnswerAndRebuildThemselves(t *testing.T) {
	t.Parallel()
	for _, running := range []bool{true, false} {
		t.Run(fmt.Sprint("running=", running), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.blockedQueue()
			_, stop := r.start()
			r.settle()
			right := r.dump()
			for _, damage := range []string{
				`TRUNCATE SCHEMA.jobs_unfinished`,
				`DELETE FROM jobledger.jobs_unfinished WHERE state = 'FAILED'`,
				`SET LOCAL session_replication_role = replica; UPDATE SCHEMA.jobs_unfinished SET detail = NULL, state = 'CREATED'`,
				`DELETE FROM SCHEMA.job_activity`,
				`DROP TABLE SCHEMA.queues CASCADE`,
				`ALTER TABLE SCHEMA.jobs_finished RENAME TO kept`,
				`DROP VIEW jobledger.jobs`,
				`DROP SCHEMA SCHEMA CASCADE`,
				`DELETE FROM jobledger.generations`,
			} {
				if !running {
					stop()
				}
				r.exec(strings.NewReplacer("SCHEMA SCHEMA", "SCHEMA "+r.liveSchema(), "SCHEMA.", r.liveSchema()+".").Replace(damage))
				if !running {
					_, _, err := r.backlog()
					require.ErrorIs(t, err, query.ErrStopped, damage)
					_, err = r.Counts(r.ctx)
					require.ErrorIs(t, err, query.ErrStopped, damage)
					_, stop = r.start()
				}
				r.awaitRepair(damage)
				require.Equal(t, right, r.dump(), damage)
			}
		})
	}
}

func TestTablesThatNoTriggerHasWatchedAreChecked(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.blockedQueue()
	// A restore gives the tables new ids, and an earlier release has not listed them at all.
	unwatched := func(change string) {
		_, stop := r.start()
		r.settle()
		stop()
		r.exec(`SET LOCAL jobledger.projecting = 'on'; SET LOCAL search_path = ` + r.liveSchema() + `;` + change + `;
			UPDATE jobledger.generations SET relations = NULL, relation_ids = NULL`)
		_, _, err := r.backlog()
		require.ErrorIs(t, err, query.ErrStopped, change)
		_, stop = r.start()
		r.awaitRepair(change)
		stop()
	}
	unwatched(`SELECT`)
	assert.Equal(t, "jobledger_jobs_1", r.liveSchema(), "sound tables are kept")
	unwatched(`DELETE FROM jobs_unfinished WHERE state = 'FAILED'`)
	unwatched(`DROP TABLE jobs_unfinished CASCADE`)
	unwatched(`DO $$ BEGIN EXECUTE (SELECT 'TRUNCATE ' || string_agg(tablename, ',') FROM pg_tables WHERE schemaname = current_schema); END $$`)
	assert.Equal(t, "jobledger_jobs_4", r.liveSchema())
}

func TestEmptyTablesAreDamagedOnlyIfTheLogCallsForRows(t *testing.T) {
	t.Parallel()
	// pending has a row for each job that has not succeeded, so it can be empty again after it has had rows.
	var applied atomic.Int64
	pending := projections.Projection{
		Name: "pending", Version: 1, Tables: `CREATE TABLE pending (job uuid PRIMARY KEY)`,
		Apply: func(ctx context.Context, batch *projections.Batch) (err error) {
			applied.Add(1)
			for _, commit := range batch.Commits {
				for _, e := range commit.Events {
					switch e.Fact.(type) {
					case *domain.JobCreated:
						_, err = batch.Tx.Exec(ctx, `INSERT INTO pending VALUES ($1)`, e.Job)
					case *domain.JobSucceeded:
						_, err = batch.Tx.Exec(ctx, `DELETE FROM pending WHERE job = $1`, e.Job)
					}
				}
			}
			return err
		},
	}
	const (
		restore = `UPDATE jobledger.generations SET relation_ids = '{}'`
		upgrade = `UPDATE jobledger.generations SET relations = NULL, relation_ids = NULL, known_empty = DEFAULT`
	)
	r := newRig(t)
	// reopen returns the generations that a node finds or makes once the projection has caught up and change has been made.
	reopen := func(change string) []string {
		_, stop := r.start(pending)
		r.await("pending", reached(r.settle()))
		stop()
		r.exec(`SET LOCAL jobledger.projecting = 'on';` + change)
		applied.Store(0)
		require.NoError(t, r.newRunner(pending).Setup(r.ctx))
		return r.texts(`
			SELECT projection || ' ' || stage || ' ' || h.checked || ' ' || h.damage
			FROM jobledger.generations g, jobledger.generation_health(g) h ORDER BY 1`)
	}
	sound := []string{"jobs live true ", "pending live true "}

	_, err := r.log.Append(r.ctx, []ledger.Entry{{
		ID: uuid.New(), Stream: domain.ControlStream, Kind: ledger.Request,
		Events: []domain.Event{{Actor: "system", Fact: &domain.PurgesFenced{}}},
	}})
	require.NoError(t, err)
	assert.Equal(t, sound, reopen(upgrade), "a log without jobs")

	r.record(r.submit("done", "q"), &domain.JobQueued{}, &domain.JobDispatched{Node: "a"},
		&domain.JobStarted{Attempt: 1, Node: "a"}, &domain.JobSucceeded{Attempt: 1})
	assert.Equal(t, sound, reopen(restore))
	assert.Zero(t, applied.Load(), "after a restore the log is not replayed")
	assert.Equal(t, sound, reopen(upgrade))

	r.submit("waiting", "q")
	assert.Contains(t, reopen(`TRUNCATE jobledger_pending_1.pending;`+restore), "pending live true all tables in jobledger_pending_1 are empty")
}

func TestAProjectionOfYourOwnRebuildsItselfAndSoDoesADamagedRebuild(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.submit("a", "q")
	_, stop := r.start(notes("notes", nil))
	r.await("notes", reached(r.settle()))
	stop()
	r.exec(`TRUNCATE jobledger_notes_1.notes`)

	_, stop = r.start(notes("notes", func(ctx context.Context, _ *projections.Batch, _ string) error {
		<-ctx.Done()
		return ctx.Err()
	}))
	status := r.await("notes", func(p query.Projection) bool { return p.Rebuilding && stopped(p) })
	assert.Contains(t, status.Error, "ran TRUNCATE on jobledger_notes_1.notes")
	stop()
	r.exec(`INSERT INTO jobledger_notes_2.notes VALUES ('stray')`)

	r.start(notes("notes", nil))
	assert.Empty(t, r.await("notes", generation(3)).Error)
	assert.Equal(t, []string{"a"}, r.texts(`SELECT body FROM jobledger.notes`))
}

func TestNoJobPassesAFailedHeadAfterTheReadModelsWereEmptied(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	rig.Handle("work", func(_ context.Context, job *processors.Job) error {
		if string(job.Payload.Data) == "bad" {
			return processors.Permanent(assert.AnError)
		}
		return nil
	})
	node := rig.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
	rig.Await(domain.Failed, rig.Submit(systemtest.Job("work", "bad", "q"))...)
	node.Stop()
	_, err := rig.DB.Exec(t.Context(), `TRUNCATE jobledger_jobs_1.jobs_unfinished, jobledger_jobs_1.job_origins`)
	require.NoError(t, err)

	ids := rig.Submit(systemtest.Job("work", "behind", "q"), systemtest.Job("work", "other", "r"))
	rig.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
	rig.Await(domain.Succeeded, ids[1])
	assert.NotContains(t, rig.Story("q", ids[0]), "Started")
}
