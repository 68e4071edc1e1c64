//go:build unix

package faulttest_test

import (
	"bytes"
	"os/exec"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func output(t *testing.T, input []byte, path string, args ...string) []byte {
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), path, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaints
	out, err := cmd.Output()
	require.NoError(t, err, complaints.String())
	return out
}

func TestADumpRestoredIntoANewClusterRunsNewJobsAndNoOldOneAgain(t *testing.T) {
	t.Parallel()
	const folders = "/usr/lib/postgresql/*/bin"
	dump, restore := pgtest.Program(t, "pg_dump", folders), pgtest.Program(t, "pg_restore", folders)
	old := newRig(t, pgtest.URL(t))
	// Whatever relied on transaction ids would find the new cluster's far behind.
	execute(old, `DO $$ BEGIN FOR i IN 1..3000 LOOP SET LOCAL synchronous_commit = off; PERFORM pg_current_xact_id(); COMMIT; END LOOP; END $$`)
	old.Start(app.NodeOptions{Name: "old"})
	first := steps("q", 1, 3)
	first[0].Key = "once"
	done := old.Submit(first...)
	old.Await(domain.Succeeded, done...)
	old.Pause(domain.PausedQueue, "q")
	waiting := old.Submit(steps("q", 4, 6)...)

	// The node is still running, so the dump holds its lease and its slots.
	server := pgtest.Private(t, nil)
	output(t, output(t, nil, dump, "--format=custom", old.Options.URL), restore, "--no-owner", "--exit-on-error", "--dbname", server.URL())
	rig := rigOn(t, server.URL())
	const xid = `SELECT pg_current_xact_id()::text::bigint`
	require.Less(t, value[int64](rig, xid), value[int64](old, xid))

	rig.Start(app.NodeOptions{Name: "new"})
	assert.Equal(t, done[:1], rig.Submit(first[0]), "the idempotency key was forgotten")
	all := slices.Concat(done, waiting, rig.Submit(steps("q", 7, 9)...))
	_, err := rig.Client().Commands.Resume(t.Context(), domain.Switch{What: domain.PausedQueue, Name: "q"}, domain.Request{Actor: "operator"})
	require.NoError(t, err)
	rig.Await(domain.Succeeded, all...)
	requireEffects(rig, map[string][]uuid.UUID{"q": all})
	for _, id := range done {
		assert.Equal(t, old.Story("q", id), rig.Story("q", id))
	}
}
