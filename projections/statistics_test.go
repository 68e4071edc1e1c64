package projections_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/longtest"
)

// After a burst, PostgreSQL takes each condition for rare. A plan that pairs all rows of two views takes minutes here.
func TestNoFilterStallsWhileTheStatisticsAreBehind(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	const jobs = 30_000
	r := newRig(t)
	r.start()
	r.submit("", "first")
	r.settle()
	_, err := r.pool.Exec(r.ctx, `
		ALTER TABLE jobledger_jobs_1.job_origins SET (autovacuum_enabled = false);
		ALTER TABLE jobledger_jobs_1.jobs_unfinished SET (autovacuum_enabled = false)`)
	require.NoError(t, err)
	began := time.Now()
	var entries []ledger.Entry
	for i := range jobs {
		_, created := creation(domain.JobCreated{Type: "burst", Queues: []string{fmt.Sprint("q", i)}, Attributes: map[string]string{"sender": "erp"}}, "")
		if entries = append(entries, created); len(entries) == 5000 {
			r.append(entries...)
			entries = nil
		}
	}
	r.settle()

	waiting := []domain.State{domain.Created, domain.Queued}
	for _, f := range []domain.JobFilter{
		{QueuePrefix: "q", States: waiting, Type: "burst"}, {Search: "erp", States: waiting, Type: "burst"}, {States: waiting, Type: "burst"},
		{QueuePrefix: "q", States: waiting, Type: "burst", CreatedFrom: began, CreatedTo: began.Add(time.Hour)},
	} {
		ctx, cancel := context.WithTimeout(r.ctx, 15*time.Second)
		page, err := r.Jobs(ctx, f, query.Paging{})
		assert.NoError(t, err, "%+v", f)
		assert.Len(t, page.Items, query.DefaultPage)
		count, err := r.CountJobs(ctx, f)
		assert.NoError(t, err, "%+v", f)
		assert.EqualValues(t, jobs, count)
		cancel()
	}
}
