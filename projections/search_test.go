package projections_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

// index makes attributes from texts such as plant=1000,2000.
func index(t *testing.T, attributes ...string) (x domain.Index) {
	for _, attribute := range attributes {
		name, values, _ := strings.Cut(attribute, "=")
		require.NoError(t, x.Add(name, strings.Split(values, ",")))
	}
	return x
}

func where(matches ...string) (f domain.JobFilter) {
	for _, match := range matches {
		name, value, _ := strings.Cut(match, "=")
		f.Attributes = append(f.Attributes, domain.AttributeMatch{Name: name, Value: value})
	}
	return f
}

func (r *rig) submitIndexed(fact domain.JobCreated, x domain.Index) *domain.Job {
	fact.SetIndex(x)
	job, created := creation(fact, "")
	job.Position = r.append(created)[0].Position
	return job
}

// queuesOf returns the queues of the jobs that match, oldest first, and holds the count to the list.
func (r *rig) queuesOf(filter domain.JobFilter) string {
	r.t.Helper()
	r.settle()
	var queues []string
	for _, job := range allPages(r.t, 2, func(p query.Paging) (query.Page[*query.Job], error) { return r.Jobs(r.ctx, filter, p) }) {
		queues = append(queues, job.Queues[0])
	}
	count, err := r.CountJobs(r.ctx, filter)
	require.NoError(r.t, err)
	assert.EqualValues(r.t, len(queues), count, "%+v", filter)
	slices.Reverse(queues)
	return strings.Join(queues, " ")
}

func mail(queue string) domain.JobCreated {
	return domain.JobCreated{Type: "mail", Queues: []string{queue}}
}

func TestFiltersAndSearchesFindEveryValueAndOnlyWholeOnes(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	long := strings.Repeat("Ⱥ", 255) // its lower case has more bytes than a term
	r.submitIndexed(mail("A"), index(t, "plant=2000,1000", "material=PUMP", "idoc=0000000000004711", "note=a=b"))
	r.submitIndexed(mail("B"), index(t, "plant=1000", "sales=1000", "material=pump", "note="+long+"x"))
	r.submitIndexed(mail("C"), index(t, "plant=0001", "material=1000", "note="+long+"y"))
	locked := r.submitIndexed(mail("10001"), index(t, "plant=1", "material=10001"))
	r.record(locked, &domain.JobStarted{Attempt: 1}, &domain.JobFailed{Attempt: 1, Error: "material 000000000000010001 (old) is locked", Summary: "locked"})
	r.submitIndexed(domain.JobCreated{Type: "mail", Queues: []string{"D", "1000"}, Source: "Orders 1.csv"}, domain.Index{})

	for matches, want := range map[string]string{
		"plant=1000": "A B", "plant=1000 plant=2000": "A", "plant=1000 material=pump": "B", "material=1000": "C", "Plant=1000": "",
		"plant=1": "10001", "plant=0001": "C", "idoc=4711": "A", "material=000000000000010001": "10001", "material=100": "",
		"note=a=b": "A", "note=" + long + "y": "C", "plant=\x00": "",
	} {
		assert.Equal(t, want, r.queuesOf(where(strings.Fields(matches)...)), matches)
	}
	for text, want := range map[string]string{
		"1000": "A B C D", "10001": "10001", "100": "", "Pump": "A B", "Orders 1.csv": "D", "Orders": "", "(old) IS": "10001", "lock": "",
		strings.ToUpper(locked.ID.String()[28:]): "10001", strings.Repeat("x", 100_000): "",
	} {
		assert.Equal(t, want, r.queuesOf(domain.JobFilter{Search: text}), "%.40s", text)
	}
	assert.Equal(t, "10001 D", r.queuesOf(domain.JobFilter{QueuePrefix: "100"}))
	for _, filter := range []domain.JobFilter{where("plant= "), where("=1"), where(slices.Repeat([]string{"plant=1"}, 9)...)} {
		_, err := r.Jobs(r.ctx, filter, query.Paging{})
		assert.ErrorIs(t, err, query.ErrBadInput)
	}
}

func TestAFilterOfSeveralAttributesFindsThemAtAnyPlaceAmongAJobsAttributes(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	r.submitIndexed(mail("A"), index(t, "m=1", "n=2"))
	r.submitIndexed(mail("B"), index(t, "a=0", "m=1", "n=2"))
	r.submitIndexed(mail("C"), index(t, "a=0", "b=0", "m=1", "n=2", "z=9"))
	for matches, want := range map[string]string{"m=1 n=2": "A B C", "a=0 n=2": "B C", "a=0 b=0": "C", "b=0 z=9": "C", "a=0 z=8": ""} {
		assert.Equal(t, want, r.queuesOf(where(strings.Fields(matches)...)), matches)
	}
}

func TestAFilterThatMayMissJobsSaysSo(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	cut := index(t, "item=1,2", "plant=1000")
	cut.Truncated = []string{"item"}
	job := r.submitIndexed(mail("A"), cut)
	r.settle()
	warnings := func(caller auth.Principal, filter domain.JobFilter) string {
		found, err := r.VisibleTo(caller).Warnings(r.ctx, filter)
		require.NoError(t, err)
		return strings.Join(found, "\n")
	}
	var anybody auth.Principal
	stranger := auth.Principal{Role: auth.Viewer, Types: []string{"other"}}
	const missed = `"item" had more values than are indexed in 1 of the jobs`
	assert.Contains(t, warnings(anybody, where("item=3")), missed)
	assert.Contains(t, warnings(anybody, domain.JobFilter{Search: "3"}), missed)
	for _, complete := range []domain.JobFilter{where("item=2"), where("plant=9"), where("item=3", "plant=9"), {Search: job.ID.String()}} {
		assert.Empty(t, warnings(anybody, complete), "%+v", complete)
	}
	assert.Empty(t, warnings(stranger, where("item=3")))
	assert.Equal(t, "A", r.queuesOf(domain.JobFilter{Truncated: "item"}))

	assert.Contains(t, warnings(anybody, where("plnat=1000")), `no job has an attribute named "plnat"; the jobs have item, plant.`)
	assert.NotContains(t, warnings(stranger, where("plnat=1000")), "item")
	assert.Equal(t, warnings(stranger, where("plant=1000")), warnings(stranger, where("plnat=1000")), "a guessed name tells nothing of other types")
}

func TestNewAttributesReplaceTheOldOnesAlsoAfterARebuildAndGoWithAForgottenJob(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	runner, _ := r.start()
	waiting, done, edited := r.submitIndexed(mail("W"), index(t, "old=1")), r.submitIndexed(mail("D"), index(t, "old=1")), r.submitIndexed(mail("E"), index(t, "old=1"))
	r.record(done, &domain.JobStarted{Attempt: 1}, &domain.JobSucceeded{Attempt: 1})
	r.record(edited, &domain.JobStarted{Attempt: 1}, &domain.JobFailed{Attempt: 1})
	r.record(edited, &domain.JobEdited{Version: 2, Index: new(index(t, "plant=3000"))})
	r.record(edited, &domain.JobArchived{})
	r.settle()
	for _, job := range []*domain.Job{waiting, done, edited} {
		r.record(job, &domain.JobReindexed{Place: job.Position, PayloadVersion: 1, Index: index(t, "plant=2000,1000")})
	}
	check := func() {
		assert.Equal(t, "W D", r.queuesOf(where("plant=1000")))
		assert.Equal(t, "E", r.queuesOf(where("plant=3000")), "the edit came first")
		assert.Empty(t, r.queuesOf(where("old=1")))
		assert.Equal(t, index(t, "plant=2000,1000"), r.shown(done).Index)
	}
	check()
	require.NoError(t, runner.Rebuild(r.ctx, "jobs"))
	r.await("jobs", generation(2))
	check()

	r.append(entry(domain.PurgeStream, domain.Event{Actor: "node:a", Fact: &domain.JobsPurged{Forgotten: []uuid.UUID{done.ID}}}))
	r.record(done, &domain.JobReindexed{Place: done.Position, PayloadVersion: 1, Index: index(t, "plant=4000")})
	r.settle()
	assert.Equal(t, []string{"1000", "2000", "3000"}, r.texts(`SELECT term FROM jobledger.all_terms WHERE name IS NOT NULL ORDER BY 1`))
}

func TestAShortIDNamesOneJobOrItsCandidatesAmongThoseThatTheCallerSees(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	ids := map[string]uuid.UUID{
		"mail": uuid.MustParse("0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60"), "sync": uuid.MustParse("0193f2a5-0000-7b52-9d3a-00001c2b4a60"),
	}
	for jobType, id := range ids {
		r.append(entry(domain.QueueStream("q"), domain.Event{Job: id, Actor: "tester", Fact: &domain.JobCreated{Type: jobType, Queues: []string{"q"}}}))
	}
	anybody := r.VisibleTo(auth.Principal{})
	_, err := anybody.JobID(r.ctx, "1c2b4a60")
	require.ErrorIs(t, err, query.ErrBadInput)
	assert.ErrorContains(t, err, ids["mail"].String())
	assert.ErrorContains(t, err, ids["sync"].String())

	id, err := r.VisibleTo(auth.Principal{Role: auth.Viewer, Types: []string{"sync"}}).JobID(r.ctx, " 1C2B4A60")
	require.NoError(t, err)
	assert.Equal(t, ids["sync"], id)
	_, err = anybody.JobID(r.ctx, "00000000")
	assert.ErrorIs(t, err, query.ErrNotFound)
	_, err = anybody.JobID(r.ctx, "2b4a60")
	assert.ErrorIs(t, err, query.ErrBadInput)
}
