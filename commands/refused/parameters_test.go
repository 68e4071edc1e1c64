package refused_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestTheMalformedParametersOfFormat1AreToldFromItsReasons(t *testing.T) {
	pool, ctx, all := pgtest.Pool(t, pgtest.URL(t)), t.Context(), refused.Migrations()
	first, err := fs.ReadFile(all.Files, "migrations/1_refused.sql")
	require.NoError(t, err)
	require.NoError(t, migrate.Apply(ctx, pool, migrate.Set{Name: all.Name, Files: fstest.MapFS{"1_refused.sql": {Data: first}}}))
	want := map[string][]string{
		`run_at is "tomorrow"; it must be one time with its zone`:  {refused.RunAt},
		`job 2 of 3: run_at lies in the year 10000`:                {refused.RunAt},
		`depends_on is "7"; it must be a job's id`:                 {refused.DependsOn},
		`there is no parameter "qeue" here`:                        {refused.Unknown},
		`there is no parameter "sap-client" here`:                  {},
		`depends_on names the job 0193f2a4, which does not exist.`: {},
	}
	for reason := range want {
		_, err := pool.Exec(ctx, `
			INSERT INTO jobledger.refused_messages (id, digest, type, queues, depends_on, key, sender, source, content_type, reason, size, payload)
			VALUES (gen_random_uuid(), convert_to($1, 'UTF8'), 't', '{}', '{}', '', 's', 'http', '', $1, 0, '')`, reason)
		require.NoError(t, err)
	}
	require.NoError(t, migrate.Apply(ctx, pool, all))
	kept, err := refused.Store{Pool: pool}.List(ctx, nil, 0, 10)
	require.NoError(t, err)
	got := map[string][]string{}
	for _, message := range kept {
		got[message.Reason] = message.Malformed
	}
	assert.Equal(t, want, got)
}
