package agent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestAJobThatRanTwiceShowsTheReportThatCameAfterItsEnd(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.StartCluster("a")
	_, stop := p.start()
	ids := p.cutWhileSlow("1")
	p.letGo()
	p.awaitRan("slow 1") // so the first job's success is in the spool
	stop()
	_, err := p.Client().Agents.TakeBack(t.Context(), p.Client().Catalog, "plant", systemtest.Operator)
	require.NoError(t, err)
	p.Await(domain.Failed, ids[0])
	p.Order((*commands.Commands).Restart, ids[0])

	lostSpool := p.opts.Dir
	p.opts.Dir = t.TempDir()
	p.down.Store(false)
	_, stop = p.start()
	p.Await(domain.Succeeded, ids...)
	stop()
	p.opts.Dir = lostSpool
	p.start()

	reads := p.Client().Reads
	endsWithTheReport := func(t *assert.CollectT) {
		jobs, err := reads.JobsByID(p.t.Context(), ids[:1])
		require.NoError(t, err)
		page, err := reads.JobEvents(p.t.Context(), jobs[0], query.Paging{})
		require.NoError(t, err)
		last := page.Items[len(page.Items)-2:]
		assert.IsType(t, &domain.JobSucceeded{}, last[0].Fact)
		require.IsType(t, &domain.JobReportedLate{}, last[1].Fact)
		assert.Equal(t, "succeeded", last[1].Fact.(*domain.JobReportedLate).What)
	}
	p.Eventually(endsWithTheReport)
	assert.Contains(t, p.Story("q", ids[0]), "ReportedLate")

	require.NoError(t, p.Client().Projections.Rebuild(t.Context(), query.JobsProjection))
	p.Eventually(func(t *assert.CollectT) {
		all, err := reads.Projections(p.t.Context())
		require.NoError(t, err)
		require.False(t, all[0].Rebuilding, all[0].RebuildError)
	})
	p.Eventually(endsWithTheReport)
}
