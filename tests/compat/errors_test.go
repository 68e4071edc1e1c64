//go:build unix

package compat_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestTheErrorsOfFormatOneAreContentFromTheMigrationOn(t *testing.T) {
	const text = "the part is missing"
	in, _ := restore(t, "testdata/1")
	db := pgtest.Pool(t, in.Database)
	rows := func(query string) []string {
		found, _ := db.Query(t.Context(), `SELECT r::text FROM (`+query+`) r ORDER BY 1`)
		all, err := pgx.CollectRows(found, pgx.RowTo[string])
		require.NoError(t, err)
		return all
	}
	require.NotEmpty(t, rows(`SELECT FROM jobledger.jobs WHERE error = '`+text+`'`))

	in.AddNode("--roles", "api") // which rebuilds nothing
	for _, view := range []string{"jobs", "events", "queues"} {
		assert.Empty(t, rows(`SELECT v FROM jobledger.`+view+` v WHERE strpos(v::text, '`+text+`') > 0`), view)
	}
	assert.Contains(t, in.ok("jobs", "--search", text, "--json"), text, "an admin reads and finds it")

	const errors = `SELECT position, error, error_text, cause, detail::jsonb ->> 'summary' FROM jobledger.job_states WHERE error IS NOT NULL`
	const causes = `SELECT name, cause FROM jobledger.queues WHERE cause IS NOT NULL`
	const waits = `SELECT position, is_delayed, depends_on, archive_requested FROM jobledger.jobs_unfinished`
	upgradedErrors, upgradedCauses, upgradedWaits := rows(errors), rows(causes), rows(waits)
	in.AddNode("--roles", "orchestrator")
	in.ok("projections", "rebuild", "jobs")
	assert.Equal(t, upgradedErrors, rows(errors))
	assert.Equal(t, upgradedCauses, rows(causes))
	assert.Equal(t, upgradedWaits, rows(waits))
}
