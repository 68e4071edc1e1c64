// Package systemtest runs whole nodes inside a test's process, on every kind of
// ledger. A feature's behaviour is written once, as a function given to Each.
package systemtest

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// ledgers is the table of the kinds of ledger. Each entry makes an empty one; nil means PostgreSQL.
var ledgers = map[string]func(testing.TB) ledger.Opener{
	"postgres": func(testing.TB) ledger.Opener { return nil },
}

// Timeout is how long a test waits for a condition.
const Timeout = 3 * time.Minute

// Operator is who the rig's commands come from.
var Operator = domain.Request{Actor: "operator", Reason: "a test"}

// Each runs a test once per kind of ledger, in parallel, each on a database of its own.
// longtest.MarkLedger says which of those runs are skipped.
func Each(t *testing.T, test func(t *testing.T, rig *Rig)) {
	t.Parallel()
	for _, kind := range slices.Sorted(maps.Keys(ledgers)) {
		t.Run(kind, func(t *testing.T) {
			longtest.MarkLedger(t, kind)
			t.Parallel()
			opener := ledgers[kind](t)
			rig := New(t)
			rig.Options.Ledger = opener
			test(t, rig)
		})
	}
}

// New is a rig on PostgreSQL alone, for behaviour in which the ledger plays no part.
func New(t testing.TB) *Rig { return On(t, Database(t)) }

// On is a rig on a given database.
func On(t testing.TB, url string) *Rig {
	logger := slog.New(slog.NewTextHandler(t.Output(), nil))
	// A nightly task would add a job to whichever test runs at its hour.
	crons := map[string]string{"archive": schedules.Off, "delete": schedules.Off, "recover": schedules.Off}
	return &Rig{T: t, DB: pgtest.Pool(t, url), Options: app.Options{URL: url, Logger: logger, TaskCrons: crons}}
}

// Rig is one ledger with its nodes.
type Rig struct {
	T  testing.TB
	DB *pgxpool.Pool
	// Options is what Open uses. Set Types and the like first.
	Options app.Options
	client  *app.System
}

// Open opens a system of its own until the test ends.
func (r *Rig) Open() *app.System {
	r.T.Helper()
	system, err := app.Open(r.T.Context(), r.Options)
	require.NoError(r.T, err)
	r.T.Cleanup(system.Close)
	return system
}

// Client is the system through which the test submits and looks. It runs no node.
func (r *Rig) Client() *app.System {
	if r.client == nil {
		r.client = r.Open()
	}
	return r.client
}

// Handle adds a job type that is tried twice, with almost no backoff.
func (r *Rig) Handle(name string, process processors.Func, change ...func(*processors.Type)) {
	t := processors.Type{Name: name, Processor: process, Attempts: 2, Backoff: 5 * time.Millisecond}
	for _, f := range change {
		f(&t)
	}
	r.Options.Types = append(r.Options.Types, t)
}

// Job is a submission with a text as its payload.
func Job(jobType, payload string, queues ...string) intake.Submission {
	return intake.Submission{Type: jobType, Payload: processors.Payload{ContentType: "text/plain", Data: []byte(payload)}, Queues: queues}
}

// Submit makes jobs and gives their ids.
func (r *Rig) Submit(submissions ...intake.Submission) []uuid.UUID {
	r.T.Helper()
	receipt, err := r.Client().Intake.Submit(r.T.Context(), Operator, submissions)
	require.NoError(r.T, err)
	ids := make([]uuid.UUID, len(receipt.Jobs))
	for i, job := range receipt.Jobs {
		ids[i] = job.ID
	}
	return ids
}

// Order gives an operator's command for jobs, and requires that it changes them all.
func (r *Rig) Order(verb func(*commands.Commands, context.Context, commands.Order) (commands.Outcome, error), ids ...uuid.UUID) {
	r.T.Helper()
	outcome, err := verb(r.Client().Commands, r.T.Context(), commands.Order{Request: Operator, Selection: domain.Selection{IDs: ids}})
	require.NoError(r.T, err)
	require.EqualValues(r.T, len(ids), outcome.Changed, "refused: %v", outcome.Refused)
}

// RunTask submits a run of a housekeeping task, and gives its job's id.
func (r *Rig) RunTask(name string) uuid.UUID {
	r.T.Helper()
	receipt, err := r.Client().Scheduler.RunNow(r.T.Context(), intake.ReservedPrefix+name, Operator)
	require.NoError(r.T, err)
	return receipt.Jobs[0].ID
}

// Pause holds work, and gives the function that resumes it.
func (r *Rig) Pause(what domain.Pausable, name string) (resume func()) {
	r.T.Helper()
	throw := func(verb func(context.Context, domain.Switch, domain.Request) (commands.Outcome, error)) {
		outcome, err := verb(r.T.Context(), domain.Switch{What: what, Name: name}, Operator)
		require.NoError(r.T, err)
		require.EqualValues(r.T, 1, outcome.Changed)
	}
	throw(r.Client().Commands.Pause)
	return func() { throw(r.Client().Commands.Resume) }
}

// Eventually waits until check finds nothing wrong.
func (r *Rig) Eventually(check func(*assert.CollectT)) {
	r.T.Helper()
	require.EventuallyWithT(r.T, check, Timeout, 20*time.Millisecond)
}

// Await waits until the read model shows all the jobs in a state, and gives them.
func (r *Rig) Await(state domain.State, ids ...uuid.UUID) (jobs []*query.Job) {
	r.T.Helper()
	system := r.Client()
	r.Eventually(func(t *assert.CollectT) {
		_, err := system.Reads.CatchUp(r.T.Context())
		require.NoError(t, err)
		jobs, err = system.Reads.JobsByID(r.T.Context(), ids)
		require.NoError(t, err)
		for i, job := range jobs {
			require.NotNil(t, job, "job %d is not known", i)
			require.Equal(t, state, job.State, "job %d, whose error is %q", i, job.Error)
		}
	})
	return jobs
}

// Events gives the events of a job in a queue, from the log itself.
func (r *Rig) Events(stream string, job uuid.UUID) (events []domain.Event) {
	r.T.Helper()
	for commit, err := range ledger.Stream(r.T.Context(), r.Client().Log, stream, 0) {
		require.NoError(r.T, err)
		for _, e := range commit.Events {
			if e.Job == job {
				events = append(events, e)
			}
		}
	}
	return events
}

// Story gives the types of a job's events, without the word Job.
func (r *Rig) Story(queue string, job uuid.UUID) (story []string) {
	for _, e := range r.Events(domain.QueueStream(queue), job) {
		story = append(story, e.Fact.EventType()[len("Job"):])
	}
	return story
}

// Cluster gives the present assignment and pauses.
func (r *Rig) Cluster() *domain.Cluster {
	var view ledger.ClusterView
	require.NoError(r.T, view.Refresh(r.T.Context(), r.Client().Log))
	return &view.Cluster
}
