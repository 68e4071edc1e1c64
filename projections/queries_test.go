package projections_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

func TestBlockedQueuesAreGroupedByCause(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	fail := func(text string, queues ...string) *domain.Job {
		job := r.submit("", queues...)
		r.record(job, &domain.JobStarted{Attempt: 1}, &domain.JobFailed{Attempt: 1, Error: "about " + uuid.NewString(), Summary: text})
		return job
	}
	first := fail("the reply has 17 bytes", "a")
	fail("the reply has 4711 bytes", "b", "c")
	full := fail("disk full", "d")
	r.submit("", "a")
	r.submit("", "e")
	r.settle()

	stalls, err := r.Stalls(r.ctx)
	require.NoError(t, err)
	require.Len(t, stalls, 2)
	since := r.shown(first).AttemptAt
	require.Equal(t, query.Stall{Cause: "the reply has # bytes", Queues: 3, Waiting: 1, Since: since, FailingSince: since}, stalls[0])

	r.record(full, &domain.JobRestarted{Attempt: 1})
	r.settle()
	for want, filter := range map[string]query.QueueFilter{
		"abc": {Blocked: new(true)}, "de": {Blocked: new(false)}, "": {Cause: "disk full"},
	} {
		page, err := r.Queues(r.ctx, filter, query.Paging{})
		require.NoError(t, err)
		names := ""
		for _, q := range page.Items {
			names += q.Name
		}
		require.Equal(t, want, names)
		count, err := r.CountQueues(r.ctx, filter)
		require.NoError(t, err)
		require.EqualValues(t, len(want), count)
	}
	queues, err := r.QueuesByName(r.ctx, []string{"none", "a", "a\x00"})
	require.NoError(t, err)
	require.Nil(t, queues[0])
	require.Equal(t, first.ID, queues[1].Head.ID)
	require.EqualValues(t, 1, queues[1].Waiting)
	require.Nil(t, queues[2])
}

func TestContentsAndEventsAreFoundPastALongTrail(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	output := func(job *domain.Job, text string) *domain.Content {
		content, err := ledger.StoreOutput(r.ctx, r.blobs, job.ID, "text/plain", strings.NewReader(text))
		require.NoError(t, err)
		return content
	}
	read := func(content query.Content, err error) string {
		require.NoError(t, err)
		reader, err := content.Open(r.ctx)
		require.NoError(t, err)
		data, err := io.ReadAll(reader)
		require.NoError(t, err)
		return string(data)
	}
	job := r.submit("first", "q")
	edit := func(version int, text string) {
		e := entry(job.Stream(), about(job, &domain.JobEdited{Version: version, Payload: ledger.DescribePayload("", []byte(text))})...)
		e.Payload = []byte(text)
		r.append(e)
	}
	_, err := r.Result(r.ctx, r.shown(job))
	require.ErrorIs(t, err, query.ErrNotFound)
	edit(2, "too early")
	const attempts = query.MaxTrail + 6
	for n := 1; n <= attempts; n++ {
		r.record(job, &domain.JobStarted{Attempt: n}, &domain.JobFailed{Attempt: n, Error: "no", Log: output(job, fmt.Sprint("log ", n))})
	}
	r.submit("other", "q")
	edit(2, "second")
	edit(3, "third")
	large := strings.Repeat("result ", 10_000)
	r.record(job, &domain.JobSucceeded{Attempt: attempts, Result: output(job, large)})

	shown := r.shown(job)
	for version, want := range []string{"third", "first", "second", "third"} {
		require.Equal(t, want, read(r.Payload(r.ctx, shown, version)))
	}
	payloads, err := r.Payloads(r.ctx, []*query.Job{shown})
	require.Equal(t, "third", read(payloads[0], err))
	require.Equal(t, large, read(r.Result(r.ctx, shown)))
	require.Equal(t, fmt.Sprint("log ", attempts), read(r.Log(r.ctx, shown)))
	_, err = r.Payload(r.ctx, shown, 4)
	require.ErrorIs(t, err, query.ErrNotFound)
	_, err = r.Packet(r.ctx, shown)
	require.ErrorIs(t, err, query.ErrNotFound)
	events := allPages(t, 7, func(p query.Paging) (query.Page[query.Event], error) { return r.JobEvents(r.ctx, shown, p) })
	require.Len(t, events, 2*attempts+5)
}

func TestNominatePagesFromTheNewestAndStopsAtThePositionGiven(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	var entries []ledger.Entry
	var ids []uuid.UUID
	for range query.MaxPage + 2 {
		job, created := creation(domain.JobCreated{Type: "mail", Queues: []string{"q"}}, "")
		entries, ids = append(entries, created), append(ids, job.ID)
	}
	through := r.append(entries...)[query.MaxPage].Position
	for _, selection := range []domain.Selection{{IDs: append(ids, ids[0], uuid.New())}, {Filter: domain.JobFilter{Queue: "q"}}} {
		next := query.MaxPage
		require.NoError(t, r.Nominate(r.ctx, selection, through, func(jobs []domain.Job, asOf domain.Position) error {
			require.LessOrEqual(t, len(jobs), query.MaxPage)
			require.GreaterOrEqual(t, asOf, through)
			for _, job := range jobs {
				require.Equal(t, ids[next], job.ID)
				next--
			}
			return nil
		}))
		require.Equal(t, -1, next)
	}
}

func TestOddInputMatchesNothingOrIsRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	r.submit("", "q")
	head := r.settle()
	for _, text := range []string{"q\x00", "\xff", "\xed\xa0\x80", "%", "'; --", "@type", strings.Repeat("q", 100_000)} {
		for _, f := range []domain.JobFilter{{Type: text}, {Queue: text}, {Node: text}, {Cause: text}, {Search: text}, {States: []domain.State{domain.State(text)}}} {
			page, err := r.Jobs(r.ctx, f, query.Paging{})
			require.NoError(t, err)
			require.Empty(t, page.Items)
			count, err := r.CountJobs(r.ctx, f)
			require.NoError(t, err)
			require.Zero(t, count)
		}
		history, err := r.History(r.ctx, text, query.Paging{})
		require.NoError(t, err)
		require.Empty(t, history.Items)
		queues, err := r.Queues(r.ctx, query.QueueFilter{Cause: text}, query.Paging{})
		require.NoError(t, err)
		require.Empty(t, queues.Items)
	}
	for _, paging := range []query.Paging{{First: -1}, {First: query.MaxPage + 1}, {After: "1.0"}, {After: "-1."}, {After: "\x00"}, {After: "9223372036854775808."}} {
		_, err := r.Jobs(r.ctx, domain.JobFilter{}, paging)
		require.ErrorIs(t, err, query.ErrBadInput)
		_, err = r.Queues(r.ctx, query.QueueFilter{}, paging)
		require.ErrorIs(t, err, query.ErrBadInput)
	}
	require.ErrorIs(t, r.Wait(r.ctx, head+1), query.ErrBadInput)
}
