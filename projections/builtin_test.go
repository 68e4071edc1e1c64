package projections_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

func (r *rig) dump() map[string][]string {
	r.settle()
	tables := map[string][]string{}
	for _, view := range r.texts(`SELECT viewname::text FROM pg_views WHERE schemaname = 'jobledger'`) {
		tables[view] = r.texts("SELECT t::text FROM jobledger." + view + " t ORDER BY 1")
	}
	return tables
}

func TestTheLiveModelEqualsTheDomainsFoldAndARebuild(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := newStory(newRig(t), seed)
			runner, _ := s.start()
			_, stopRival := s.start()
			s.tell(150)
			stopRival()

			// Queries neither fail nor go back in time while a rebuild is swapped in under load.
			ctx, stopReading := context.WithCancel(s.ctx)
			var reading sync.WaitGroup
			defer reading.Wait()
			defer stopReading()
			reading.Go(func() {
				for seen := domain.Position(0); ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
					asOf, err := s.Backlog(s.ctx, []domain.Slot{domain.QueueSlot("west")}, nil, func(*domain.Job) {})
					if !assert.NoError(t, err) || !assert.GreaterOrEqual(t, asOf, seen) {
						return
					}
					seen = asOf
				}
			})
			require.NoError(t, runner.Rebuild(s.ctx, "queues"))
			s.tell(200)
			s.await("jobs", generation(2))
			s.tell(50)
			stopReading()

			live := s.dump()
			require.Len(t, live["jobs"], len(s.jobs))
			s.checkBacklog(t)
			s.checkFilters(t)
			s.checkQueues(t)

			require.NoError(t, runner.Rebuild(s.ctx, "jobs"))
			s.await("queues", generation(3))
			require.Equal(t, live, s.dump())
			require.Eventually(t, func() bool {
				return slices.Equal(s.texts(`SELECT nspname::text FROM pg_namespace WHERE nspname ~ '^jobledger_'`), []string{"jobledger_jobs_3"})
			}, waitTimeout, 20*time.Millisecond, "the old tables are dropped")
		})
	}
}

func (s *story) matching(match func(*domain.Job) bool) []*domain.Job {
	return slices.DeleteFunc(append([]*domain.Job{}, s.jobs...), func(j *domain.Job) bool { return !match(j) })
}

func (s *story) checkBacklog(t *testing.T) {
	for _, queue := range storyQueues {
		got := []*domain.Job{}
		asOf, err := s.Backlog(s.ctx, []domain.Slot{domain.QueueSlot(queue)}, nil, func(j *domain.Job) {
			kept := *j
			kept.Queues = slices.Clone(j.Queues)
			got = append(got, &kept)
		})
		require.NoError(t, err)
		require.Equal(t, s.settle(), asOf)
		require.Equal(t, s.matching(func(j *domain.Job) bool { return !j.State.Finished() && slices.Contains(j.Queues, queue) }), got)
	}
}

// checkCounts holds the counts to the lists, above all for searches that match a job in several ways.
func (s *story) checkCounts(t *testing.T) {
	for _, search := range []string{"", "42", "locked", "north", s.jobs[3].ID.String()} {
		for _, f := range []domain.JobFilter{
			{}, {Type: "mail"}, {Queue: "north"}, {Cause: "an order of # bytes is locked", Type: "sync"}, {States: domain.States(), Queue: "öst"},
			{States: []domain.State{domain.Succeeded}}, {States: []domain.State{domain.Succeeded, domain.Failed}, Queue: "north"},
			{States: []domain.State{domain.Succeeded}, Node: "b"}, {States: []domain.State{domain.Created, domain.Failed}, Type: "mail"},
			{QueuePrefix: "n"}, {QueuePrefix: "s", Type: "mail"}, {QueuePrefix: "n", States: []domain.State{domain.Succeeded}},
			{Attributes: []domain.AttributeMatch{{Name: "sender", Value: "0042"}}, States: []domain.State{domain.Succeeded, domain.Failed}},
		} {
			f.Search = search
			listed := allPages(t, query.MaxPage, func(p query.Paging) (query.Page[*query.Job], error) { return s.Jobs(s.ctx, f, p) })
			count, err := s.CountJobs(s.ctx, f)
			require.NoError(t, err)
			require.EqualValues(t, len(listed), count, "%+v", f)
		}
	}
}

func (s *story) checkFilters(t *testing.T) {
	created := map[uuid.UUID]time.Time{}
	for _, j := range allPages(t, 50, func(p query.Paging) (query.Page[*query.Job], error) {
		return s.Jobs(s.ctx, domain.JobFilter{}, p)
	}) {
		created[j.ID] = j.CreatedAt
	}
	searches := map[string]func(*domain.Job) bool{
		"":                    func(*domain.Job) bool { return true },
		s.jobs[3].ID.String(): func(j *domain.Job) bool { return j == s.jobs[3] },
		"42":                  func(j *domain.Job) bool { return s.sender[j.ID] == "0042" || strings.Contains(j.Error, " 42 ") },
		"IS LOCKED":           func(j *domain.Job) bool { return strings.Contains(j.Error, "is locked") },
		"north":               func(j *domain.Job) bool { return slices.Contains(j.Queues, "north") },
	}
	matches := 0
	for range 40 {
		f := domain.JobFilter{
			Type: oneOf(s, "", "", "mail"), Node: oneOf(s, "", "", "", "b"), Queue: oneOf(s, "", "", "", "north", "öst"),
			Cause:       oneOf(s, "", "", "", "", "", "", "", "an order of # bytes is locked"),
			Search:      oneOf(s, "", "", "", "", "", "", s.jobs[3].ID.String(), "42", "IS LOCKED", "north"),
			QueuePrefix: oneOf(s, "", "", "", "nor"),
			States:      oneOf(s, nil, nil, []domain.State{domain.Archived, domain.Created}, []domain.State{domain.Succeeded}),
			CreatedFrom: oneOf(s, time.Time{}, time.Time{}, created[oneOf(s, s.jobs...).ID], created[s.jobs[0].ID].Add(-2*time.Hour)),
			CreatedTo:   oneOf(s, time.Time{}, time.Time{}, created[oneOf(s, s.jobs...).ID]),
		}
		var want, got, nominated []string
		for _, j := range s.matching(func(j *domain.Job) bool {
			return (f.Type == "" || j.Type == f.Type) && (f.Node == "" || j.Node == f.Node) && searches[f.Search](j) &&
				strings.Contains(strings.Join(j.Queues, " "), f.QueuePrefix) &&
				(f.Queue == "" || slices.Contains(j.Queues, f.Queue)) && (f.States == nil || slices.Contains(f.States, j.State)) &&
				(f.Cause == "" || (j.State.Blocking() && strings.Contains(j.Error, "locked"))) &&
				!created[j.ID].Before(f.CreatedFrom) && (f.CreatedTo.IsZero() || created[j.ID].Before(f.CreatedTo))
		}) {
			want = append(want, summary(j))
		}
		slices.Reverse(want)
		for _, j := range allPages(t, 40, func(p query.Paging) (query.Page[*query.Job], error) { return s.Jobs(s.ctx, f, p) }) {
			got = append(got, summary(&j.Job))
		}
		require.Equal(t, want, got, "%+v", f)
		require.NoError(t, s.Nominate(s.ctx, domain.Selection{Filter: f}, s.settle(), func(jobs []domain.Job, _ domain.Position) error {
			for i := range jobs {
				nominated = append(nominated, summary(&jobs[i]))
			}
			return nil
		}))
		require.Equal(t, want, nominated, "%+v", f)
		count, err := s.CountJobs(s.ctx, f)
		require.NoError(t, err)
		require.EqualValues(t, len(want), count, "%+v", f)
		matches += len(want)
	}
	s.checkCounts(t)
	require.Greater(t, matches, 100, "the filters match too little to prove anything")

	stats, err := s.VisibleTo(auth.Anonymous()).Stats(s.ctx, "sync")
	require.NoError(t, err)
	for i, state := range domain.States() {
		want := len(s.matching(func(j *domain.Job) bool { return j.State == state && j.Type == "sync" }))
		require.Equal(t, query.StateCount{State: state, Count: int64(want)}, stats[i])
	}
}

func summary(j *domain.Job) string {
	return fmt.Sprintln(j.ID, j.Position, j.Type, j.Queues, j.State, j.Attempts(), j.Node, domain.CleanText(j.Error), j.Edits, j.PayloadAt())
}

func (s *story) checkQueues(t *testing.T) {
	var commits []domain.Commit
	require.ErrorIs(t, s.log.Follow(s.ctx, ledger.Cursor{}, func(batch ledger.Batch) error {
		for i := range batch.Commits {
			commit, err := batch.Commits[i].Decode()
			require.NoError(t, err)
			commits = append(commits, commit)
		}
		if batch.CaughtUp {
			return context.Canceled
		}
		return nil
	}), context.Canceled)
	marksOf := func(match func(domain.Commit, domain.Event) bool) (marks []query.Mark) {
		for _, commit := range commits {
			for i, e := range commit.Events {
				if match(commit, e) {
					marks = append(marks, query.EventMark(commit.Position, i))
				}
			}
		}
		return marks
	}
	marks := func(events []query.Event) (marks []query.Mark) {
		for _, e := range events {
			marks = append(marks, e.Mark)
		}
		return marks
	}

	queues := allPages(t, 2, func(p query.Paging) (query.Page[*query.Queue], error) {
		return s.Queues(s.ctx, query.QueueFilter{}, p)
	})
	require.Len(t, queues, len(storyQueues))
	for i, q := range queues {
		require.Equal(t, storyQueues[i], q.Name)
		own := s.matching(func(j *domain.Job) bool { return slices.Contains(j.Queues, q.Name) })
		listed := allPages(t, 9, func(p query.Paging) (query.Page[*query.Job], error) { return queueJobs(s.ctx, s.Reads, q.Name, p) })
		require.Len(t, listed, len(own))
		require.EqualValues(t, len(own), q.Jobs)
		unfinished := 0
		for n, j := range own {
			require.Equal(t, summary(j), summary(&listed[n].Job))
			if !j.State.Finished() {
				unfinished++
			}
			if n%8 == 0 {
				require.Equal(t, marksOf(func(_ domain.Commit, e domain.Event) bool { return e.Job == j.ID }),
					marks(allPages(t, 2, func(p query.Paging) (query.Page[query.Event], error) {
						return s.JobEvents(s.ctx, listed[n], p)
					})))
			}
		}
		require.EqualValues(t, unfinished, q.Unfinished)
		if head := s.head(q.Name); head != nil {
			require.Equal(t, *head, q.Head.Job)
			require.Equal(t, head.State.Blocking(), q.Blocked)
		} else {
			require.Nil(t, q.Head)
			require.False(t, q.Blocked)
		}

		require.Equal(t, marksOf(func(c domain.Commit, e domain.Event) bool {
			if c.Stream == domain.ControlStream {
				return strings.Contains(fmt.Sprint(e.Fact), `"`+q.Name+`"`)
			}
			return c.Stream == domain.QueueStream(q.Name) || slices.ContainsFunc(own, func(j *domain.Job) bool { return j.ID == e.Job })
		}), marks(allPages(t, 23, func(p query.Paging) (query.Page[query.Event], error) { return s.History(s.ctx, q.Name, p) })))
	}
}

func TestARebuildThatSeesAJobAndThenItsPurgeEndsWithTheLiveRowsAndIndexes(t *testing.T) {
	r := newRig(t)
	runner, _ := r.start()
	kept, gone := r.submit("kept", "q"), r.submit("gone", "other")
	r.record(gone, &domain.JobStarted{Attempt: 1, Node: "a"}, &domain.JobSucceeded{Attempt: 1})
	r.append(entry(domain.PurgeStream, domain.Event{Actor: "node:a", Fact: &domain.JobsPurged{Forgotten: []uuid.UUID{gone.ID}}}))
	indexes := func(schema string) []string {
		return r.texts(`SELECT replace(indexdef, schemaname, '') FROM pg_indexes WHERE schemaname = '` + schema + `' ORDER BY 1`)
	}
	live, liveIndexes := r.dump(), indexes("jobledger_jobs_1")
	require.Len(t, live["jobs"], 1)
	require.Contains(t, live["jobs"][0], kept.ID.String())

	require.NoError(t, runner.Rebuild(r.ctx, "jobs"))
	r.await("jobs", generation(2))
	require.Equal(t, live, r.dump())
	require.Equal(t, liveIndexes, indexes("jobledger_jobs_2"))
}

func queueJobs(ctx context.Context, reads *query.Reads, queue string, paging query.Paging) (query.Page[*query.Job], error) {
	pages, err := reads.JobsOfQueues(ctx, []string{queue}, paging)
	if err != nil {
		return query.Page[*query.Job]{}, err
	}
	return pages[0], nil
}
