//go:build unix

package compat_test

import (
	"crypto/rand"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/clustertest"
)

func TestGrantsOnTheSQLFunctionAndOldCallsSurviveTheUpgrade(t *testing.T) {
	in, _ := restore(t, "testdata/1")
	conn, err := pgx.Connect(t.Context(), in.Database)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	suffix := strings.ToLower(rand.Text())
	roles := strings.NewReplacer("SHOP", "shop_"+suffix, "OTHER", "other_"+suffix)
	exec := func(sql string) error {
		_, err := conn.Exec(t.Context(), roles.Replace(sql))
		return err
	}
	require.NoError(t, exec(`
		CREATE ROLE SHOP; CREATE ROLE OTHER; GRANT USAGE ON SCHEMA jobledger TO SHOP, OTHER;
		REVOKE ALL ON FUNCTION jobledger.stage FROM PUBLIC;
		GRANT EXECUTE ON FUNCTION jobledger.stage TO SHOP WITH GRANT OPTION;
		ALTER DEFAULT PRIVILEGES GRANT EXECUTE ON FUNCTIONS TO OTHER;
		CREATE FUNCTION public.bound(queue text) RETURNS uuid RETURN jobledger.submit('echo', 'x'::text, ARRAY[queue])`))
	defer func() { assert.NoError(t, exec(`RESET ROLE; DROP OWNED BY SHOP, OTHER; DROP ROLE SHOP, OTHER`)) }()
	in.AddNode("--roles", "orchestrator,api")

	calls := map[string]string{
		`jobledger.submit('echo', 'x')`:                                         "normal",
		`jobledger.submit('echo', 'x', '{positional}')`:                         "normal",
		`jobledger.submit('echo', 'x'::bytea, NULL, NULL, NULL, NULL, 'a/b')`:   "normal",
		`jobledger.submit('echo', '{}'::jsonb, queues => ARRAY['named'])`:       "normal",
		`jobledger.stage('echo', 'x', NULL, NULL, NULL, NULL, 'text/plain')`:    "normal",
		`public.bound('bound')`:                                                 "normal",
		`jobledger.submit('echo', '{}'::json, priority => 'high')`:              "high",
		`jobledger.submit('echo', 'x', queues => '{named}', priority => 'low')`: "low",
	}
	for call, want := range calls {
		require.ErrorContains(t, exec(`SET ROLE OTHER; SELECT `+call), "permission denied for function stage", call)
		require.NoError(t, exec(`SET ROLE SHOP`))
		var id, got string
		require.NoError(t, conn.QueryRow(t.Context(), `SELECT `+call+`::text`).Scan(&id), call)
		require.NoError(t, exec(`RESET ROLE`))
		clustertest.Await(t, call, func() bool {
			return conn.QueryRow(t.Context(), `SELECT priority FROM jobledger.jobs WHERE id = $1`, id).Scan(&got) == nil
		})
		assert.Equal(t, want, got, call)
	}
	assert.ErrorContains(t, exec(`SELECT jobledger.submit('echo', 'x', priority => 'urgent')`), "it must be high, normal or low")
	assert.NoError(t, exec(`SET ROLE SHOP; GRANT EXECUTE ON FUNCTION jobledger.stage TO OTHER; SET ROLE OTHER; SELECT jobledger.submit('echo', 'x')`))
}
