package retention_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// forbidRows makes every query fail that takes from the views a row of a job that has ended so far.
func (r *rig) forbidRows() {
	r.T.Helper()
	r.settle()
	var ended string
	require.NoError(r.T, r.DB.QueryRow(r.ctx, `SELECT array_agg(position)::text FROM jobledger.jobs_finished`).Scan(&ended))
	_, err := r.DB.Exec(r.ctx, `
		CREATE FUNCTION public.allowed(p bigint) RETURNS boolean STABLE COST 1000 LANGUAGE plpgsql AS $$ BEGIN
			IF p = ANY ('`+ended+`'::bigint[]) THEN RAISE 'a forbidden row was read'; END IF;
			RETURN true;
		END $$;
		CREATE OR REPLACE VIEW jobledger.job_origins AS SELECT * FROM jobledger_jobs_1.job_origins WHERE public.allowed(position);
		CREATE OR REPLACE VIEW jobledger.jobs_finished AS SELECT * FROM jobledger_jobs_1.jobs_finished WHERE public.allowed(position)`)
	require.NoError(r.T, err)
}

func TestARunReadsNoRowOfAJobThatEarlierRunsHavePurged(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), true)
	failed := r.Submit(job("kept", "bad", "blocked"))[0] // older than all, and holds nothing back
	r.Await(domain.Failed, failed)
	old := r.run(job("kept", "x", "a"), job("kept", "x", "b"), job("kept", "x", "a", "b"))
	r.archive()
	require.Equal(t, len(old), r.delete().Jobs)
	assert.Equal(t, 1, r.count("retention_pending"))

	r.forbidRows()
	_, err := r.Client().Reads.JobsByID(r.ctx, old)
	require.ErrorContains(t, err, "a forbidden row was read")
	r.run(job("kept", "x", "a"), job("brief", "x", "c"))
	assert.Equal(t, 1, r.archive().Jobs)
	assert.Equal(t, 2, r.delete().Jobs)
	assert.Zero(t, r.archive())
}

func TestJobsThatARunHasPassedAreTakenOnceTheyMayGo(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, base *systemtest.Rig) {
		r := start(base, true)
		late := r.Submit(job("kept", "bad", "late"))[0]
		r.Await(domain.Failed, late)
		r.run(job("brief", "x", "held"), job("brief", "x", "rule changes"), job("lasting", "x", "gains a rule"), job("kept", "x", "goes"))
		for _, queue := range []string{"held", "rule changes"} {
			_, err := r.Client().Commands.Hold(r.ctx, queue, systemtest.Operator)
			require.NoError(t, err)
		}
		assert.Equal(t, 1, r.archive().Jobs)
		assert.Equal(t, 1, r.delete().Jobs)
		assert.Equal(t, 3, r.count("retention_pending"))

		r.Order((*commands.Commands).Archive, late)
		r.Await(domain.Archived, late)
		_, err := r.Client().Commands.Release(r.ctx, "held", systemtest.Operator)
		require.NoError(t, err)
		assert.Equal(t, 1, r.archive().Jobs)
		deleted := r.delete()
		assert.Equal(t, []int{2, 1, 1}, []int{deleted.Jobs, deleted.Forgotten, deleted.Held})

		copyAll := func(opts *retention.Options) {
			opts.Types = []processors.Type{{Name: "brief", Retention: time.Hour}, {Name: "lasting", Retention: time.Hour}}
		}
		assert.Equal(t, 2, r.archive(copyAll).Jobs)
		assert.Zero(t, r.count("retention_pending"))
	})
}

func TestAJobThatEndedTooLateForOneRunIsTakenByTheNext(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), true)
	resume := r.Pause(domain.PausedType, "kept")
	id := r.Submit(job("kept", "x", "q"))[0]
	resume()
	ended := r.Await(domain.Succeeded, id)[0].FinishedAt
	early := later()
	early.Now = ended.Add(time.Hour - time.Microsecond)
	report, err := r.tasks().Archive(r.ctx, early)
	require.NoError(t, err)
	require.Zero(t, report)
	require.Equal(t, 1, r.count("retention_pending"))
	assert.Equal(t, 1, r.archive().Jobs)
}

func TestAJobThatWrongReadModelsHidFromARunIsTakenAfterTheirRebuild(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), true)
	hidden := r.run(job("kept", "x", "hidden"))[0]
	r.run(job("kept", "x", "shown"))
	_, err := r.DB.Exec(r.ctx, fmt.Sprintf(`SET LOCAL jobledger.projecting = 'on'; DELETE FROM jobledger.job_origins WHERE id = '%s'`, hidden))
	require.NoError(t, err)
	require.Equal(t, 1, r.archive().Jobs)
	require.NotEmpty(t, r.recover().Rebuilt)
	assert.Equal(t, 1, r.archive().Jobs)
}
