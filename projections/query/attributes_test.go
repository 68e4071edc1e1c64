package query

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// After an upgrade only the newer jobs have inline attributes, and PostgreSQL expects a frequent value among the first rows.
func TestLocatingAFrequentAttributeDoesNotGoThroughTheOlderJobs(t *testing.T) {
	ctx := t.Context()
	plant := strings.Repeat("plant", 40) // makes its index deeper than that of the positions, as many jobs do
	db := pgtest.Pool(t, pgtest.URL(t))
	_, err := db.Exec(ctx, `
		CREATE SCHEMA jobledger;
		CREATE TABLE jobledger.job_terms (position bigint, spelling integer, name text, term text, PRIMARY KEY (name, term, spelling, position));
		CREATE TABLE jobledger.job_origins (
			position bigint PRIMARY KEY, spelling1 integer, spelling2 integer, name1 text, term1 text, name2 text, term2 text);
		CREATE UNIQUE INDEX ON jobledger.job_origins (name1, term1, spelling1, position) WHERE name1 IS NOT NULL;
		CREATE UNIQUE INDEX ON jobledger.job_origins (name2, term2, spelling2, position) WHERE name2 IS NOT NULL;
		CREATE STATISTICS jobledger.values1 (dependencies, mcv) ON name1, term1, spelling1 FROM jobledger.job_origins;
		INSERT INTO jobledger.job_origins SELECT generate_series(1, 2000)`)
	require.NoError(t, err)
	_, err = db.Exec(ctx, `
		INSERT INTO jobledger.job_origins SELECT n, $2, $3, $1, 'a', 'sender', 'b' FROM generate_series(2001, 6000) n`,
		plant, TermOf("a").Spelling, TermOf("b").Spelling)
	require.NoError(t, err)
	_, err = db.Exec(ctx, `ANALYZE`)
	require.NoError(t, err)

	s := search{JobFilter: domain.JobFilter{Attributes: []domain.AttributeMatch{
		{Name: plant, Value: "a"}, {Name: "sender", Value: "b"}, {Name: plant, Value: "A"}, {Name: "other", Value: "a"},
	}}}
	require.NoError(t, pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		rowsRead := func() (n int) {
			require.NoError(t, tx.QueryRow(ctx, `SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'job_origins'`).Scan(&n))
			return n
		}
		before := rowsRead()
		err := s.locateAttributes(ctx, tx)
		assert.Less(t, rowsRead()-before, 100)
		return err
	}))
	assert.Equal(t, []termHolder{termHolders[0], termHolders[1], allTerms, allTerms}, s.holders)
}
