package retention_test

import (
	"bufio"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// walk returns every commit's position, stream and hash, and counts them by place.
func (r *rig) walk(through domain.Position) (commits []string, places map[history.Place]int) {
	places = map[history.Place]int{}
	require.NoError(r.T, r.Client().History.Walk(r.ctx, 0, through, func(entries []history.Entry) error {
		for _, e := range entries {
			commits = append(commits, fmt.Sprintf("%d %s %x", e.Position, e.Stream, e.Hash()))
			places[e.Place]++
		}
		return nil
	}))
	return commits, places
}

// filed reads the cold files as any tool would, and returns their commits' positions.
func (r *rig) filed() (positions []int64) {
	for _, name := range r.files() {
		file, err := os.Open(name)
		require.NoError(r.T, err)
		text, err := gzip.NewReader(file)
		require.NoError(r.T, err)
		lines := bufio.NewScanner(text)
		for lines.Buffer(nil, 8<<20); lines.Scan(); {
			var line struct{ Position int64 }
			require.NoError(r.T, json.Unmarshal(lines.Bytes(), &line))
			if line.Position > 0 {
				positions = append(positions, line.Position)
			}
		}
		require.NoError(r.T, lines.Err())
		require.NoError(r.T, file.Close())
	}
	slices.Sort(positions)
	return positions
}

func TestOnlyFinishedJobsPastTheirRetentionGoAndTheirHistoryStays(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, base *systemtest.Rig) {
		r := start(base, true)
		keyed := job("kept", "", "plain")
		keyed.Key = "once"
		gone := r.run(keyed, job("kept", large("a"), "plain"), job("kept", "\xff\x00", "plain"), job("kept", "unit", "plain", "other"),
			job("kept", large("huge huge huge huge huge huge huge huge huge huge huge huge huge huge huge huge huge huge huge huge huge huge"), "other"))
		stuck := r.Submit(job("kept", large("b"), "stuck"), job("kept", "bad", "stuck"), job("kept", "behind", "stuck"))
		r.Await(domain.Failed, stuck[1])
		r.run(job("lasting", "first", "mixed"), job("kept", "second", "mixed"))
		r.Eventually(func(t *assert.CollectT) { assert.Contains(t, r.Story("stuck", stuck[2]), "Queued") })
		queues := []string{"plain", "other", "stuck", "mixed"}
		before := r.story(queues...)

		early := later()
		early.Now = time.Now().Add(59 * time.Minute)
		nothing, err := r.tasks().Archive(r.ctx, early)
		require.NoError(t, err)
		assert.Zero(t, nothing)
		assert.Equal(t, housekeeping.Deleted{NotArchived: 4}, r.delete(), "nothing is deleted before it is copied")

		archived := r.archive(small)
		assert.Equal(t, 6, archived.Jobs)
		assert.Len(t, r.filed(), archived.Commits)
		assert.Zero(t, r.archive())
		deleted := r.delete(small)
		assert.Equal(t, housekeeping.Deleted{Jobs: 6, Commits: archived.Commits}, deleted)

		assert.Zero(t, r.live("queue-plain")+r.live("queue-other")+r.live(domain.UnitStream(gone[3])))
		assert.Contains(t, r.Story("stuck", stuck[1]), "Created")
		assert.Zero(t, r.count(jobsBlobs))
		assert.Equal(t, 1, r.count("markers"), "that of the queue mixed")
		assert.Zero(t, r.count("cold_files WHERE live <> 0")+r.count("purge_remainders"))
		assert.Equal(t, before, r.story(queues...))
		r.requireRebuildsAlike()
		assert.Equal(t, before, r.story(queues...))
		assert.True(t, r.known(gone[3]))
		assert.Equal(t, gone[:1], r.Submit(keyed), "idempotency keys stay")

		r.Order((*commands.Commands).Archive, stuck[1])
		r.Await(domain.Succeeded, stuck[2])
		before = r.story(queues...)
		assert.Equal(t, 2, r.archive().Jobs)
		assert.Equal(t, 2, r.delete().Jobs)
		assert.Zero(t, r.live("queue-stuck"))
		assert.Equal(t, before, r.story(queues...))
		assert.Equal(t, housekeeping.Recovered{}, r.recover())
	})
}

func TestForgottenJobsLeaveOnlyHashesAndNeedNoColdStorage(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, base *systemtest.Rig) {
		r := start(base, false)
		searchable := job("brief", large("x"), "q")
		searchable.Attributes = map[string]string{"order": "0042", "same": "42"}
		ids := r.run(append(slices.Repeat([]intake.Submission{searchable}, 9), job("brief", "unit", "q", "u"))...)
		stays := r.run(job("lasting", "x", "u"))
		head, err := r.Client().Log.Head(r.ctx)
		require.NoError(t, err)
		before, _ := r.walk(head)

		assert.Zero(t, r.archive())
		deleted := r.delete(small, func(opts *retention.Options) {
			opts.Sign = func(_ context.Context, statement []byte) (string, error) { return string(statement), nil }
		})
		assert.Equal(t, 10, deleted.Forgotten)
		after, places := r.walk(head)
		assert.Equal(t, before, after)
		assert.Equal(t, deleted.Commits, places[history.Forgotten])
		for commit, err := range ledger.Stream(r.ctx, r.Client().Log, domain.PurgeStream, 0) {
			require.NoError(t, err)
			purge := commit.Events[0].Fact.(*domain.JobsPurged)
			assert.Equal(t, string(ledger.PurgeStatement(r.Client().Identity, purge)), purge.Signature)
		}
		r.requireRebuildsAlike()
		assert.False(t, r.known(ids[0]) || r.known(ids[9]))
		assert.True(t, r.known(stays[0]))
		assert.Empty(t, r.story("q"))
		assert.Zero(t, r.count(jobsBlobs)+r.count("job_terms")+r.count("job_places")+r.count("queues WHERE name = 'q'"))

		r.run(job("kept", "x", "q"))
		_, err = r.tasks().Archive(r.ctx, later())
		assert.ErrorIs(t, err, history.ErrNoStore)
	})
}

func TestJobsThatWereGivenUpOrAlreadyCopiedAreNeverForgotten(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), true)
	ids := r.Submit(job("brief", "a", "q"), job("brief", "bad", "q"), job("brief", "c", "q"), job("kept", "d", "split"), job("kept", "bad", "split"))
	r.Await(domain.Failed, ids[1], ids[4])
	r.Order((*commands.Commands).Archive, ids[1])
	r.Await(domain.Succeeded, ids[2])
	assert.Equal(t, housekeeping.Deleted{Jobs: 1, Forgotten: 1, Commits: 1, NotArchived: 2}, r.delete())
	assert.Equal(t, 2, r.archive().Jobs)

	forgetful := func(opts *retention.Options) {
		for i := range opts.Types {
			opts.Types[i].Forget = true
		}
	}
	r.Order((*commands.Commands).Archive, ids[4])
	r.Await(domain.Archived, ids[4])
	r.archive(forgetful)
	assert.Equal(t, 1, r.delete(forgetful).Forgotten)
	assert.Zero(t, r.live("queue-q")+r.live("queue-split"))
	r.requireRebuildsAlike()
	r.Await(domain.Archived, ids[1], ids[4])
	r.Await(domain.Succeeded, ids[3])
	assert.False(t, r.known(ids[2]))
}

func TestAnEditedJobIsCopiedWithEveryPayloadVersionAndCanBeResubmittedFromThere(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, base *systemtest.Rig) {
		r := start(base, true)
		plain := r.run(job("brief", "plain", "q"))[0]
		edited := r.Submit(job("brief", "bad", "q"))[0]
		r.Await(domain.Failed, edited)
		versions := []string{"bad", large("second"), "third", large("fourth")}
		for _, text := range versions[1:] {
			outcome, err := r.Client().Commands.Edit(r.ctx, commands.Edit{Request: systemtest.Operator, Job: edited, Payload: processors.Payload{Data: []byte(text)}})
			require.NoError(t, err)
			require.EqualValues(t, 1, outcome.Changed, outcome.Refused)
		}
		r.Order((*commands.Commands).Restart, edited)
		r.Await(domain.Succeeded, edited)
		inline := r.run(job("kept", "inline", "q"))[0]

		assert.Equal(t, housekeeping.Deleted{Jobs: 1, Forgotten: 1, Commits: 3, NotArchived: 1}, r.delete(), "it waits for its copy")
		assert.Equal(t, 2, r.archive().Jobs)
		assert.Equal(t, 2, r.delete().Jobs)
		require.Zero(t, r.live("queue-q")+r.count(jobsBlobs))
		r.requireRebuildsAlike()
		assert.False(t, r.known(plain))
		described := func(text string) string { return fmt.Sprintf("%d %.20q", len(text), text) }
		reads := r.Open().Reads // which has nothing cached
		for i, text := range versions {
			assert.Equal(t, described(text), r.text(reads.Payload(r.ctx, r.Await(domain.Succeeded, edited)[0], i+1)))
		}

		r.Order((*commands.Commands).Resubmit, inline, edited)
		r.settle()
		jobs, err := queueJobs(r.ctx, reads, "q", query.Paging{})
		require.NoError(t, err)
		require.Len(t, jobs.Items, 4)
		for i, text := range []string{versions[3], "inline"} {
			assert.Equal(t, described(text), r.text(reads.Result(r.ctx, r.Await(domain.Succeeded, jobs.Items[2+i].ID)[0])))
		}
		assert.Equal(t, 1, r.count("blobs WHERE sha256 = '"+ledger.DescribePayload("", []byte(versions[3])).SHA256+"'"), "the copy has its own payload")
	})
}

func TestALegalHoldKeepsAQueueAndItsUnitsEvenWhenItComesDuringARun(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, base *systemtest.Rig) {
		r := start(base, true)
		ids := r.run(job("kept", "a", "free", "held"), job("brief", "b", "held"), job("kept", "c", "free"))
		r.archive()
		verbs := r.Client().Commands
		deleted := r.delete(func(opts *retention.Options) {
			opts.Sign = func(context.Context, []byte) (string, error) { // just before the purge is recorded
				if r.live(domain.HoldStream) > 0 {
					return "", nil
				}
				_, err := verbs.Hold(r.ctx, "held", systemtest.Operator)
				return "", err
			}
		})
		assert.Equal(t, 1, deleted.Jobs)
		assert.Equal(t, 2, deleted.Held)
		assert.NotZero(t, r.live("queue-held"))
		assert.NotZero(t, r.live(domain.UnitStream(ids[0])))
		assert.Contains(t, fmt.Sprint(r.story("held")), "QueueHeld")

		again, err := verbs.Hold(r.ctx, "held", systemtest.Operator)
		require.NoError(t, err)
		assert.EqualValues(t, 1, again.RefusedCount)
		_, err = verbs.Hold(r.ctx, "other", domain.Request{Actor: "a"})
		assert.ErrorContains(t, err, "needs a reason")
		_, err = verbs.Release(r.ctx, "held", systemtest.Operator)
		require.NoError(t, err)
		assert.Equal(t, 2, r.delete().Jobs)
	})
}

func TestNothingIsDeletedAboveAReader(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), false)
	r.run(job("brief", "read", "q"))
	head, err := r.Client().Log.Head(r.ctx)
	require.NoError(t, err)
	r.run(job("brief", "unread", "q"))
	deleted := r.delete(func(opts *retention.Options) {
		opts.WaitTimeout = time.Millisecond
		opts.Limits = []housekeeping.Cursor{{Name: "the relay", Position: func(context.Context) (domain.Position, error) { return head, nil }}}
	})
	assert.Equal(t, 1, deleted.Jobs)
	assert.Equal(t, "the relay", deleted.NotReadBy)
}

func TestADamagedOrMissingStoreDeletesNothingAndRecoverWritesTheFileAgain(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), true)
	r.run(append(slices.Repeat([]intake.Submission{job("kept", large("a"), "q")}, 5), job("brief", "b", "b"))...)
	before := r.story("q")
	r.archive(small)
	refuses := func(cause string) {
		t.Helper()
		_, err := r.tasks().Delete(r.ctx, later())
		require.ErrorContains(t, err, cause)
		require.Zero(t, r.live(domain.PurgeStream))
	}
	require.NoError(t, os.Rename(r.folder, r.folder+".away"))
	refuses("folder cannot be used")
	require.NoError(t, os.Mkdir(r.folder, 0o700))
	refuses("the same cold storage")
	require.NoError(t, os.Remove(r.folder))
	require.NoError(t, os.Rename(r.folder+".away", r.folder))

	name := r.files()[0]
	whole, err := os.ReadFile(name)
	require.NoError(t, err)
	damaged := slices.Clone(whole)
	damaged[200] ^= 1
	require.NoError(t, os.WriteFile(name, damaged, 0o600))
	refuses("is damaged")
	assert.Len(t, r.recover().FilesRewritten, 1)
	assert.Equal(t, 6, r.delete().Jobs)

	require.NoError(t, os.WriteFile(name, damaged, 0o600))
	assert.ErrorIs(t, r.Open().History.Walk(r.ctx, 0, math.MaxInt64, func([]history.Entry) error { return nil }), history.ErrDamaged)
	require.NoError(t, r.Client().Projections.Rebuild(r.ctx, "jobs"))
	r.Eventually(func(t *assert.CollectT) {
		all, err := r.Client().Reads.Projections(r.ctx)
		require.NoError(t, err)
		assert.Contains(t, all[0].RebuildError, filepath.Base(name))
	})
	require.NoError(t, os.WriteFile(name, whole, 0o600))
	assert.Equal(t, before, r.story("q"))
}

func TestAWrongReadModelDeletesNothingAndRecoverMendsIt(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), true)
	r.run(job("lasting", large("a"), "q"))
	r.Await(domain.Failed, r.Submit(job("brief", "bad", "stuck"))...)
	right := r.tables()
	change := func(sql string) { // as a faulty projection would; anybody else's change is noticed at once
		_, err := r.DB.Exec(r.ctx, `SET LOCAL jobledger.projecting = 'on';`+sql)
		require.NoError(t, err)
	}
	change(`
		WITH failed AS (DELETE FROM jobledger.jobs_unfinished RETURNING *)
		INSERT INTO jobledger.jobs_finished (position, last_position, started_at, finished_at, attempt, state, node, trail)
		SELECT position, last_position, now(), now(), 1, 'SUCCEEDED', node, trail FROM failed`)
	_, err := r.tasks().Delete(r.ctx, later())
	require.ErrorContains(t, err, "the log does not agree")
	assert.Contains(t, r.recover().Rebuilt, "shows as SUCCEEDED after its JobFailed")
	for sql, cause := range map[string]string{
		`DELETE FROM jobledger.job_origins WHERE queue = 'q'`: "is missing",
		`UPDATE jobledger.job_counts SET jobs = 7`:            "counts",
		`UPDATE jobledger.queues SET unfinished = 7`:          "counters",
	} {
		change(sql)
		assert.Contains(t, r.recover().Rebuilt, cause)
		assert.Equal(t, right, r.tables())
	}

	change(`UPDATE jobledger.blobs SET at = now() - interval '8 days';
		INSERT INTO jobledger.blobs VALUES ('old', 0, now() - interval '8 days'), ('new', 0, now());
		INSERT INTO jobledger.blob_holders VALUES (gen_random_uuid(), jobledger.blob_number('old')), (gen_random_uuid(), jobledger.blob_number('new'))`)
	blobs := r.count(jobsBlobs)
	assert.Equal(t, housekeeping.Recovered{Orphans: 1}, r.recover())
	assert.Equal(t, blobs-1, r.count(jobsBlobs+" AND sha256 <> 'old'"))
	assert.Equal(t, blobs-1, r.count(jobsBlobs))
}

func TestRecoverLeavesAloneAJobThatAnAgentRuns(t *testing.T) {
	t.Parallel()
	r := setUp(systemtest.New(t), true)
	r.Handle("remote", echo, func(t *processors.Type) { t.Agent = "plant" })
	r.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
	held := r.Await(domain.Dispatched, r.Submit(job("remote", "", "q"))...)[0]
	started := agents.Report{Job: held.ID, HandedAt: held.Custody.HandedAt, What: agents.Started, Attempt: 1, At: time.Now()}
	require.NoError(t, r.Client().Agents.Record(r.ctx, "plant", []agents.Report{started}, func(string) bool { return true }))
	r.Await(domain.Running, held.ID)
	assert.Zero(t, r.recover().JobsOfDeadNodes)
}
