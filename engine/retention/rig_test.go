package retention_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/infra/coldstore"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// rig has the job types "kept" (copied after an hour), "brief" (forgotten after an hour) and "lasting".
type rig struct {
	*systemtest.Rig
	ctx    context.Context
	folder string
	node   *systemtest.Node
}

// echo fails on "bad", and otherwise returns its payload as result and log, within a transaction.
func echo(ctx context.Context, job *processors.Job) error {
	if string(job.Payload.Data) == "bad" {
		return processors.Permanent(errors.New("bad"))
	}
	job.SetResult("text/plain", job.Payload.Data)
	job.Logf("saw %.5000s", job.Payload.Data)
	_, err := job.Tx(ctx)
	return err
}

func setUp(base *systemtest.Rig, withStore bool) *rig {
	r := &rig{Rig: base, ctx: base.T.Context(), folder: base.T.TempDir()}
	if withStore {
		store, err := coldstore.Open(coldstore.Options{URL: (&url.URL{Scheme: "file", Path: filepath.ToSlash(r.folder)}).String()})
		require.NoError(r.T, err)
		r.Options.ColdStore = store
	}
	r.Handle("kept", echo, func(t *processors.Type) { t.Retention = time.Hour })
	r.Handle("brief", echo, func(t *processors.Type) { t.Retention, t.Forget = time.Hour, true })
	r.Handle("lasting", echo)
	return r
}

func start(base *systemtest.Rig, withStore bool) *rig {
	r := setUp(base, withStore)
	r.node = r.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
	return r
}

// later is a run when the jobs that have ended are past their retention.
func later() housekeeping.Run {
	return housekeeping.Run{Request: systemtest.Operator, Type: "jobledger.recover", Now: time.Now().Add(2 * time.Hour), Progress: func(_, _ int64) {}}
}

func (r *rig) tasks(changes ...func(*retention.Options)) *retention.Tasks {
	opts := r.Client().RetentionOptions()
	for _, change := range changes {
		change(&opts)
	}
	return retention.New(opts)
}

func small(opts *retention.Options) { opts.BatchCommits = 7 }

func (r *rig) archive(changes ...func(*retention.Options)) housekeeping.Archived {
	r.T.Helper()
	report, err := r.tasks(changes...).Archive(r.ctx, later())
	require.NoError(r.T, err)
	return report
}

func (r *rig) delete(changes ...func(*retention.Options)) housekeeping.Deleted {
	r.T.Helper()
	report, err := r.tasks(changes...).Delete(r.ctx, later())
	require.NoError(r.T, err)
	return report
}

func (r *rig) recover() housekeeping.Recovered {
	r.T.Helper()
	report, err := r.tasks().Recover(r.ctx, later())
	require.NoError(r.T, err)
	return report
}

func (r *rig) run(submissions ...intake.Submission) []uuid.UUID {
	r.T.Helper()
	ids := r.Submit(submissions...)
	r.Await(domain.Succeeded, ids...)
	return ids
}

var job = systemtest.Job

// large is a payload that, like its result and log, becomes a blob.
func large(seed string) string { return strings.Repeat(seed+"\xff\x00é", 10_000) }

// story is all that the queries say about queues: their events, and their jobs' contents.
func (r *rig) story(queues ...string) (lines []string) {
	r.T.Helper()
	reads := r.Client().Reads
	for _, queue := range queues {
		for page := (query.Page[query.Event]{More: true}); page.More; {
			var err error
			page, err = reads.History(r.ctx, queue, query.Paging{First: 13, After: page.End})
			require.NoError(r.T, err)
			for _, e := range page.Items {
				lines = append(lines, fmt.Sprintln(queue, e.Mark, e.At.UnixMicro(), e.Job, e.Actor, e.Fact.EventType()))
			}
		}
		jobs, err := queueJobs(r.ctx, reads, queue, query.Paging{First: query.MaxPage})
		require.NoError(r.T, err)
		for _, j := range jobs.Items {
			lines = append(lines, fmt.Sprintln(queue, j.ID, j.State), r.text(reads.Payload(r.ctx, j, 0)))
			if j.State == domain.Succeeded {
				lines = append(lines, r.text(reads.Result(r.ctx, j)), r.text(reads.Log(r.ctx, j)))
			}
		}
	}
	return lines
}

// text reads a content to its end, which checks its SHA-256.
func (r *rig) text(content query.Content, err error) string {
	r.T.Helper()
	require.NoError(r.T, err)
	reader, err := content.Open(r.ctx)
	require.NoError(r.T, err)
	data, err := io.ReadAll(reader)
	require.NoError(r.T, err)
	return fmt.Sprintf("%d %.20q", len(data), data)
}

func (r *rig) settle() {
	r.T.Helper()
	head, err := r.Client().Log.Head(r.ctx)
	require.NoError(r.T, err)
	require.NoError(r.T, r.Client().Reads.Wait(r.ctx, head))
}

func (r *rig) tables() (all []string) {
	r.settle()
	for _, table := range []string{"job_origins", "jobs_finished", "jobs_unfinished", "job_places", "job_terms", "job_counts", "queues", "job_links", "awaited_follow_ups"} {
		rows, _ := r.DB.Query(r.ctx, `SELECT $1 || t::text FROM jobledger.`+table+` t ORDER BY 1`, table)
		found, err := pgx.CollectRows(rows, pgx.RowTo[string])
		require.NoError(r.T, err)
		all = append(all, found...)
	}
	return all
}

// requireRebuildsAlike rebuilds the read models, and requires the same rows.
func (r *rig) requireRebuildsAlike() {
	r.T.Helper()
	r.settle()
	r.Eventually(func(t *assert.CollectT) { // a job that has to wait becomes QUEUED a moment after it is made
		assert.Zero(t, r.count(`jobs WHERE state = 'CREATED'`))
	})
	before := r.tables()
	require.NoError(r.T, r.Client().Projections.Rebuild(r.ctx, "jobs"))
	r.Eventually(func(t *assert.CollectT) {
		all, err := r.Client().Reads.Projections(r.ctx)
		require.NoError(t, err)
		require.False(t, all[0].Rebuilding, all[0].RebuildError)
	})
	require.Equal(r.T, before, r.tables())
}

// live counts the commits that a stream has in the live log.
func (r *rig) live(stream string) int {
	r.T.Helper()
	commits, err := r.Client().Log.ReadStream(r.ctx, stream, 0, 1000)
	require.NoError(r.T, err)
	return len(commits)
}

func (r *rig) count(from string) (n int) {
	r.T.Helper()
	require.NoError(r.T, r.DB.QueryRow(r.ctx, `SELECT count(*) FROM jobledger.`+from).Scan(&n))
	return n
}

func (r *rig) files() []string {
	files, err := filepath.Glob(filepath.Join(r.folder, "*", "*.jsonl.gz"))
	require.NoError(r.T, err)
	return files
}

func (r *rig) known(id uuid.UUID) bool {
	r.T.Helper()
	found, err := r.Client().Reads.FindJob(r.ctx, id)
	require.NoError(r.T, err)
	return found != nil
}

func queueJobs(ctx context.Context, reads *query.Reads, queue string, paging query.Paging) (query.Page[*query.Job], error) {
	pages, err := reads.JobsOfQueues(ctx, []string{queue}, paging)
	if err != nil {
		return query.Page[*query.Job]{}, err
	}
	return pages[0], nil
}

// jobsBlobs, for count, leaves out the blobs of the configuration.
var jobsBlobs = `blobs WHERE number NOT IN (SELECT blob FROM jobledger.blob_holders WHERE job = '` + domain.ConfigurationHolder.String() + `')`
