package jobs

import (
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// actionsTable is what the upgrade reads of the extension's tables.
const actionsTable = `CREATE TABLE operator_actions (position bigint, stream text, type text)`

func TestTheUpgradeFillsTheColumnsByWhichQueriesChooseJobs(t *testing.T) {
	const other = "00000000-0000-7000-8000-000000000001"
	ctx := t.Context()
	released, err := os.ReadFile("testdata/version1.sql")
	require.NoError(t, err)
	upgraded, fresh := pgtest.Pool(t, pgtest.URL(t)), pgtest.Pool(t, pgtest.URL(t))
	_, err = fresh.Exec(ctx, tables)
	require.NoError(t, err)
	_, err = upgraded.Exec(ctx, string(released)+actionsTable)
	require.NoError(t, err)
	_, err = upgraded.Exec(ctx, `
		INSERT INTO jobs_unfinished (position, last_position, log_position, edited_position, payload_size, attempt, uncounted, edits,
		                             state, trail, created_at, id, slot, type, queue, detail)
		SELECT n, n, 0, 0, 0, 0, 0, 0, 'QUEUED', '{}', now(), gen_random_uuid(), 0, 't', 'q', detail
		FROM unnest($1::text[]) WITH ORDINALITY AS given (detail, n)`, []*string{
		nil,
		new(`{"notBefore":"2030-01-01T00:00:00Z"}`),
		new(`{"dependsOn":["` + other + `"]}`),
		new(`{"archiveRequest":{"actor":"a","reason":"a NUL \u0000 and its name \\u0000"}}`),
		new(`{"cancelRequest":{"actor":"a","reason":"\"notBefore\":\"dependsOn\":[\"archiveRequest\":"}}`),
	})
	require.NoError(t, err)

	require.NoError(t, pgx.BeginFunc(ctx, upgraded, func(tx pgx.Tx) error { return plainSpec().Upgrades[1](ctx, tx, nil) }))
	require.NoError(t, pgx.BeginFunc(ctx, upgraded, func(tx pgx.Tx) error { return plainSpec().Upgrades[2](ctx, tx, nil) }))

	var got, want []string
	require.NoError(t, upgraded.QueryRow(ctx,
		`SELECT array_agg((is_delayed, depends_on, archive_requested)::text ORDER BY position) FROM jobs_unfinished`).Scan(&got))
	assert.Equal(t, []string{"(f,,f)", "(t,,f)", "(f,{" + other + "},f)", "(f,,t)", "(f,,f)"}, got)

	// Rows are copied in by the order of their columns.
	const shape = `SELECT ARRAY(SELECT concat_ws(' ', column_name, udt_name, is_nullable) FROM information_schema.columns
	                            WHERE table_name = 'jobs_unfinished' ORDER BY ordinal_position)
	                   || ARRAY(SELECT split_part(indexdef, ' USING ', 2) FROM pg_indexes WHERE tablename = 'jobs_unfinished' ORDER BY 1)`
	require.NoError(t, fresh.QueryRow(ctx, shape).Scan(&want))
	require.NoError(t, upgraded.QueryRow(ctx, shape).Scan(&got))
	assert.Equal(t, want, got)
}

func TestTheUpgradeIndexesAttributesAsARebuildDoes(t *testing.T) {
	ctx := t.Context()
	released, err := os.ReadFile("testdata/version1.sql")
	require.NoError(t, err)
	upgraded := pgtest.Pool(t, pgtest.URL(t))
	_, err = upgraded.Exec(ctx, string(released)+actionsTable+`;
		CREATE UNIQUE INDEX job_terms_pkey ON job_terms (term, position);
		INSERT INTO job_terms VALUES ('ölwerk', 1), ('4711', 1);
		INSERT INTO job_origins (position, created_at, payload_size, id, type, queue, actor, payload_sha256, attributes)
		VALUES (1, now(), 0, gen_random_uuid(), 't', 'q', '', '', '{"sender": "ÖLWERK", "idoc": "0000000000004711", "order": "4711"}')`)
	require.NoError(t, err)
	require.NoError(t, pgx.BeginFunc(ctx, upgraded, func(tx pgx.Tx) error {
		return errors.Join(plainSpec().Upgrades[1](ctx, tx, nil), plainSpec().Upgrades[2](ctx, tx, nil))
	}))

	fresh := pgtest.Pool(t, pgtest.URL(t))
	_, err = fresh.Exec(ctx, tables)
	require.NoError(t, err)
	created := &domain.JobCreated{Type: "t", Queues: []string{"q"}, Attributes: map[string]string{"sender": "ÖLWERK", "idoc": "0000000000004711", "order": "4711"}}
	require.NoError(t, pgx.BeginFunc(ctx, fresh, func(tx pgx.Tx) error {
		return plainSpec().NewFold()(ctx, tx, []domain.Commit{{Position: 1, At: time.Now(), Events: []domain.Event{{Job: uuid.New(), Fact: created}}}}, false)
	}))

	const terms = `SELECT array_agg((position, name, term, spelling)::text ORDER BY name) FROM all_terms WHERE name IS NOT NULL`
	var got, want []string
	require.NoError(t, fresh.QueryRow(ctx, terms).Scan(&want))
	require.NoError(t, upgraded.QueryRow(ctx, terms).Scan(&got))
	assert.Len(t, want, 3)
	assert.Equal(t, want, got)
}

func TestAFinishedJobShowsAllItsCommitsHoweverItsRowHoldsThem(t *testing.T) {
	ctx := t.Context()
	released, err := os.ReadFile("testdata/version1.sql")
	require.NoError(t, err)
	upgraded, fresh := pgtest.Pool(t, pgtest.URL(t)), pgtest.Pool(t, pgtest.URL(t))
	_, err = fresh.Exec(ctx, tables)
	require.NoError(t, err)
	_, err = upgraded.Exec(ctx, string(released)+actionsTable)
	require.NoError(t, err)

	trails := [][]int64{{10}, {20, 21}, {30, 31, 33}, {40, 41, 43, 45}, {50, 51, 53, 55, 57}}
	var jobs []*job
	for edits, trail := range trails {
		j := &job{trail: trail, last: domain.Position(trail[len(trail)-1])}
		j.Position, j.State, j.Edits, j.PayloadSize = domain.Position(trail[0]), domain.Succeeded, edits, 7
		jobs = append(jobs, j)
		_, err = upgraded.Exec(ctx, `INSERT INTO jobs_finished VALUES ($1, $2, 0, 0, 7, NULL, 0, 0, $3, 'SUCCEEDED', NULL, NULL, $4)`,
			trail[0], int64(j.last), edits, trail)
		require.NoError(t, err)
	}
	require.NoError(t, pgx.BeginFunc(ctx, upgraded, func(tx pgx.Tx) error { return plainSpec().Upgrades[1](ctx, tx, nil) }))
	require.NoError(t, pgx.BeginFunc(ctx, fresh, func(tx pgx.Tx) error {
		return copyRows(ctx, tx, new(rows), finishedTable, slices.Values(jobs), finishedRow)
	}))

	found, _ := fresh.Query(ctx, `SELECT trail FROM job_states ORDER BY position`)
	shown, err := pgx.CollectRows(found, pgx.RowTo[[]int64])
	require.NoError(t, err)
	assert.Equal(t, trails, shown)

	const stored = `SELECT jsonb_agg(f ORDER BY position)::text FROM jobs_finished f`
	var got, want string
	require.NoError(t, fresh.QueryRow(ctx, stored).Scan(&want))
	require.NoError(t, upgraded.QueryRow(ctx, stored).Scan(&got))
	assert.Equal(t, want, got)
}
