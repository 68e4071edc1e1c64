package channels_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestAReportHoldsWhileItsNodeLivesAndCostsNoWritesWhileIdle(t *testing.T) {
	rig := systemtest.New(t)
	ctx, board := t.Context(), rig.Client().Channels
	start := func(node string) *channels.Reporter {
		_, err := board.Leases.Renew(ctx, lease.Holder{Run: "run-" + node, Node: node}, time.Hour, true)
		require.NoError(t, err)
		reporter := board.Report(channels.Info{Name: "inbox", Kind: "ftp", Node: node, Address: "ftp://sap:s3cret@host/in?token=t0ken"})
		t.Cleanup(reporter.Close)
		return reporter
	}
	await := func(node string, health channels.Health) (status channels.Status) {
		rig.Eventually(func(t *assert.CollectT) {
			all, err := board.List(ctx)
			require.NoError(t, err)
			require.Len(t, all, 1)
			status = all[0]
			require.Equal(t, node+string(health), status.Node+string(status.Health))
		})
		return status
	}
	version := func() (xmin string) {
		require.NoError(t, rig.DB.QueryRow(ctx, `SELECT xmin::text FROM jobledger.channels`).Scan(&xmin))
		return xmin
	}

	first := start("a")
	first.Active()
	first.Failing(errors.New("530 s3cret is wrong\x00"))
	status := await("a", channels.Failing)
	assert.Equal(t, "ftp://host/in", status.Address)
	assert.Equal(t, "530 *** is wrong\uFFFD", status.LastError)
	assert.Equal(t, "the channel does not work", status.ErrorSummary)
	first.Healthy()
	assert.NotEmpty(t, await("a", channels.Healthy).LastError)
	written := version()
	for range 25 { // for longer than the reporter's longest rest
		first.Healthy()
		time.Sleep(100 * time.Millisecond)
	}
	assert.Equal(t, written, version())

	require.NoError(t, board.Leases.Release(ctx, "run-a"))
	await("a", channels.Stopped)
	start("b").Healthy()
	assert.NotZero(t, await("b", channels.Healthy).LastActivityAt)
}

func TestAPasswordThatBreaksTheURLIsNotShown(t *testing.T) {
	for _, address := range []string{"ftp://sap:12/cret@host/in", "ftp://sap:se/cret@host/in", "ftp://sap:12#cret@host", "ftp:sap:secret@host"} {
		assert.Empty(t, channels.Shown(address), address)
	}
}
