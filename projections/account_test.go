package projections_test

import (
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

// create makes a job, and then records some facts about it. The zero id stands for a new one.
func (r *rig) create(id uuid.UUID, fact domain.JobCreated, facts ...domain.Fact) *domain.Job {
	job, created := creation(fact, "")
	if id != uuid.Nil {
		job.ID, created.Events[0].Job, created.Stream = id, id, (&domain.Job{ID: id, Queues: job.Queues}).Stream()
	}
	r.append(created)
	if len(facts) > 0 {
		r.record(job, facts...)
	}
	return job
}

func submitted(jobType string, queues ...string) domain.JobCreated {
	return domain.JobCreated{Type: jobType, Queues: queues}
}

func following(parent *domain.Job, jobType string, queues ...string) domain.JobCreated {
	return domain.JobCreated{Type: jobType, Queues: queues, Parent: parent.ID, Origin: parent.ID, Depth: 1, ParentType: parent.Type, ParentQueue: parent.Queues[0]}
}

func followUps(count int) *domain.FollowUps {
	return &domain.FollowUps{First: uuid.Must(uuid.NewV7()), Count: count, List: ledger.DescribePayload("", nil)}
}

// account returns the account of a period, having held each of its counts to the list that its filter gives.
func (r *rig) account(from, to time.Time) map[string]query.TypeAccount {
	account, err := r.VisibleTo(auth.Principal{}).Account(r.ctx, from, to)
	require.NoError(r.t, err)
	lists := func(count int64, filter domain.JobFilter) {
		filter.CreatedFrom, filter.CreatedTo = from, to
		page, err := r.Jobs(r.ctx, filter, query.Paging{})
		require.NoError(r.t, err)
		total, err := r.CountJobs(r.ctx, filter)
		require.NoError(r.t, err)
		assert.Equal(r.t, []int64{count, count}, []int64{int64(len(page.Items)), total}, "%+v", filter)
	}
	types := map[string]query.TypeAccount{}
	for _, name := range account.Types() {
		t := account.Of(name)
		types[name] = *t
		lists(t.Received, domain.JobFilter{Type: name})
		for i, count := range []int64{t.Succeeded, t.Ignored, t.GivenUp, t.Failed, t.Open} {
			lists(count, domain.JobFilter{Type: name, Outcome: domain.Outcomes()[i]})
		}
		lists(t.Copies, domain.JobFilter{Type: name, Copies: true})
		for next, count := range t.PassedOn {
			lists(count, domain.JobFilter{Type: next, ParentType: name})
		}
	}
	return types
}

func TestAnAccountHasEveryJobOnceAndSurvivesPurgesAndRebuilds(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	runner, stop := r.start()
	made := followUps(7)
	parent := r.create(uuid.Nil, submitted("route", "in"), &domain.JobSucceeded{FollowUps: made})
	test := r.create(uuid.Nil, submitted("route", "in"), &domain.JobSucceeded{Ignored: "a test"})
	r.create(uuid.Nil, submitted("route", "in"), &domain.JobSucceeded{Ignored: "a test"})
	var deliveries []*domain.Job
	for i, end := range []domain.Fact{
		&domain.JobSucceeded{}, &domain.JobArchived{}, &domain.JobFailed{Error: "no"}, &domain.JobBlacklisted{Error: "no"},
		&domain.JobFailed{Error: "no", RetryAt: time.Unix(2e9, 0)}, &domain.JobQueued{},
	} {
		deliveries = append(deliveries, r.create(made.ID(i), following(parent, "send", made.ID(i).String()), end))
	}
	copied := following(parent, "send", "out")
	copied.CopyOf = deliveries[1].ID
	r.create(uuid.Nil, copied, &domain.JobSucceeded{})
	r.settle()

	var always time.Time
	want := map[string]query.TypeAccount{
		"route": {Type: "route", Received: 3, OutcomeCounts: query.OutcomeCounts{Ignored: 2, Open: 1}, PassedOn: map[string]int64{"send": 6}},
		"send": {
			Type: "send", Received: 7, OutcomeCounts: query.OutcomeCounts{Succeeded: 2, GivenUp: 1, Failed: 2, Open: 2},
			Retrying: 1, Copies: 1, PassedOn: map[string]int64{},
		},
	}
	assert.Equal(t, want, r.account(always, always))
	middle := r.shown(deliveries[2]).CreatedAt
	assert.Equal(t, want, r.account(middle.Add(-3*time.Hour), middle.Add(3*time.Hour)))
	assert.Equal(t, want, r.account(r.shown(parent).CreatedAt, middle.Add(time.Minute)))
	before, after := r.account(always, middle), r.account(middle, always)
	assert.EqualValues(t, []int64{2, 4, 0}, []int64{before["route"].PassedOn["send"], after["route"].PassedOn["send"], after["route"].Open})
	_, err := r.VisibleTo(auth.Principal{}).Account(r.ctx, middle, middle)
	assert.ErrorIs(t, err, query.ErrBadInput)

	r.create(made.ID(6), following(parent, "send", "out"))
	r.settle()
	assert.Equal(t, query.OutcomeCounts{Succeeded: 1, Ignored: 2}, r.account(always, always)["route"].OutcomeCounts)
	live := r.dump()
	require.NoError(t, runner.Rebuild(r.ctx, "jobs"))
	r.await("jobs", generation(2))
	assert.Equal(t, live, r.dump())

	r.append(entry(domain.PurgeStream, domain.Event{Actor: "tester", Fact: &domain.JobsPurged{Forgotten: []uuid.UUID{parent.ID, test.ID, deliveries[0].ID}}}))
	r.settle()
	assert.Equal(t, query.TypeAccount{Type: "route", Received: 1, OutcomeCounts: query.OutcomeCounts{Ignored: 1}, PassedOn: map[string]int64{"send": 6}},
		r.account(always, always)["route"])

	stop()
	reached := r.settle()
	r.submit("unseen", "q")
	stale, err := r.VisibleTo(auth.Principal{}).Account(r.ctx, always, always)
	require.NoError(t, err)
	assert.Equal(t, reached, stale.AsOf.Position)
	assert.Positive(t, stale.AsOf.Lag)
}

func TestACopyThatFormat1MadeIsTracedWithItsOriginal(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	original := r.create(uuid.Nil, submitted("send", "q"), &domain.JobSucceeded{})
	copied := r.create(uuid.Nil, domain.JobCreated{Type: "send", Queues: []string{"q"}, CopyOf: original.ID}, &domain.JobFailed{Error: "no"})
	r.settle()
	flows, more, err := r.VisibleTo(auth.Principal{}).Traces(r.ctx, domain.JobFilter{Queue: "q"}, 1)
	require.NoError(t, err)
	require.Len(t, flows, 1)
	assert.Equal(t, []any{original.ID, query.FlowFailed, 2, false}, []any{flows[0].ID, flows[0].Verdict, flows[0].JobCount, more})
	assert.Equal(t, copied.ID, flows[0].Tree(2)[1].ID)
}

func TestRelatedQueuesAreThoseOfOneObject(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	route := func(in string, deliveries ...domain.JobCreated) {
		parent := r.create(uuid.Nil, submitted("route", in))
		for _, d := range deliveries {
			r.create(uuid.Nil, following(parent, d.Type, d.Queues...))
		}
	}
	route("in:1000", submitted("apply", "1000"), submitted("report", "plant:1000"), submitted("mail", "mail"), submitted("pair", "pair", "2000"))
	route("in:1000") // stops short of the material's queue
	route("in:1000", submitted("store", "store:in:1000"))
	route("in:2000", submitted("apply", "2000"), submitted("report", "plant:1000"))
	route("inbox", submitted("apply", "1000"))
	route("inbox") // may be about any material
	r.create(uuid.Nil, submitted("mail", "mail"))

	all := r.VisibleTo(auth.Principal{})
	related, err := all.Related(r.ctx, "1000")
	require.NoError(t, err)
	assert.Equal(t, []string{"in:1000", "pair", "store:in:1000"}, related.Queues)
	assert.Equal(t, []string{"2000", "inbox", "mail", "plant:1000"}, related.LeftOut)

	// The unit stands in two of these, and is listed once.
	events := allPages(t, 2, func(p query.Paging) (query.Page[query.Event], error) {
		return all.MergedHistory(r.ctx, []string{"pair", "in:1000", "2000"}, p)
	})
	var queues []string
	for _, e := range events {
		queues = append(queues, e.Queue)
	}
	assert.Equal(t, []string{"in:1000", "pair", "in:1000", "in:1000", "2000"}, queues)
	_, err = all.MergedHistory(r.ctx, []string{"1000", "none"}, query.Paging{})
	assert.ErrorContains(t, err, `there is no queue "none"`)
}
