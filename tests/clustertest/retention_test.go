//go:build unix

package clustertest_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestHistoryAndItsProofOutlastKillsDuringHousekeepingAndARestore(t *testing.T) {
	longtest.Mark(t)
	pgDump, psql := pgtest.Program(t, "pg_dump"), pgtest.Program(t, "psql")
	folder := t.TempDir()
	config := fmt.Sprintf(`
lease: 2s
job_types: {obey: {retention: 1ms}}
housekeeping: {storage: "file://%s/cold", archive: {cron: "off"}, delete: {cron: "off"}, recover: {cron: "off"}}`, folder)
	file := clustertest.File(t, "jobledger.yaml", config)
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: config})
	node, db := c.Nodes[0], pgtest.Pool(t, c.Database)
	verify := func(database, checkpoint string) {
		t.Helper()
		clustertest.Run(t, clustertest.Command{Args: []string{
			"audit", "verify", "--database", database, "--config", file, "--checkpoint", clustertest.File(t, "checkpoint", checkpoint),
		}}).OK(t)
	}
	submit(t, c, "q", "before the backup", "--wait")
	dump := filepath.Join(folder, "backup.sql")
	require.NoError(t, exec.CommandContext(t.Context(), pgDump, "--no-sync", "--file", dump, c.Database).Run())
	large := strings.Repeat("large ", 10_000)
	id, _ := submit(t, c, "q", large, "--wait")
	submit(t, c, "held", "evidence", "--wait")
	c.CLI("hold", "held", "--reason", "case 17").OK(t)
	before, checkpoint := c.History("q"), c.CLI("audit", "checkpoint").OK(t)

	// A lock on the table that a task writes to in its middle holds it there for the kill.
	for _, step := range [][2]string{{"archive", "cold_ranges"}, {"delete", "markers"}} {
		lock, err := db.Begin(t.Context())
		require.NoError(t, err)
		_, err = lock.Exec(t.Context(), `LOCK jobledger.`+step[1]+` IN SHARE MODE`)
		require.NoError(t, err)
		clustertest.Spawn(t, clustertest.Command{Args: []string{"housekeeping", "run", step[0], "--url", node.URL}})
		clustertest.Await(t, "the task to reach the lock", func() (waits bool) {
			require.NoError(t, db.QueryRow(t.Context(), `SELECT count(*) > 0 FROM pg_locks WHERE NOT granted AND relation = $1::regclass`,
				"jobledger."+step[1]).Scan(&waits))
			return waits
		})
		node.Kill()
		require.NoError(t, lock.Rollback(t.Context()))
		node.Restart()
		c.CLI("housekeeping", "run", step[0]).OK(t)
		assert.Equal(t, before, c.History("q"))
	}
	var streams []string
	require.NoError(t, db.QueryRow(t.Context(), `SELECT array_agg(DISTINCT stream) FROM jobledger.commits WHERE stream IN ('queue-q', 'queue-held')`).Scan(&streams))
	assert.Equal(t, []string{"queue-held"}, streams)
	verify(c.Database, checkpoint)
	node.Terminate()

	restored := pgtest.URL(t)
	require.NoError(t, exec.CommandContext(t.Context(), psql, "--no-psqlrc", "--single-transaction", "--set", "ON_ERROR_STOP=1", "--file", dump, restored).Run())
	back := clustertest.Spawn(t, clustertest.Command{Args: []string{"serve", "--no-auth", "--listen", "127.0.0.1:0", "--database", restored, "--config", file}})
	back.AwaitOutput("Listening on ")
	url := strings.Fields(strings.SplitN(back.Stdout(), "Listening on ", 2)[1])[0]
	cli := func(args ...string) clustertest.Result {
		return clustertest.Run(t, clustertest.Command{Args: append(args, "--url", url)})
	}
	requireFailure(t, cli("hold", "q", "--reason", "too early"), "the ledger has gone backwards")
	assert.Contains(t, cli("housekeeping", "run", "recover").OK(t), "lostThrough")
	assert.Equal(t, len(before), len(decode[[]clustertest.Event](t, cli("history", "q", "--format", "json").OK(t))))
	assert.Contains(t, cli("job", id).OK(t), "SUCCEEDED")
	cli("housekeeping", "run", "delete").OK(t)
	verify(restored, cli("audit", "checkpoint").OK(t))
}
