package retention_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func (r *rig) sealFiles() []string {
	files, err := filepath.Glob(filepath.Join(r.folder, "*", "seals", "*"))
	require.NoError(r.T, err)
	return files
}

// sealedRig has a small seal, and then a large one with jobs to purge and one in the queue "stays".
// It also returns the signed head that a node saw while the large seal was open.
func sealedRig(t *testing.T) (r *rig, checkpoint *audit.Checkpoint, seenHead string) {
	base := systemtest.New(t)
	base.Options.AuditKey.File = filepath.Join(t.TempDir(), "audit.key")
	r = start(base, true)
	sealer := r.Client().Sealer
	r.run(job("kept", "first", "small"))
	_, err := sealer.Checkpoint(r.ctx)
	require.NoError(t, err)

	submissions := []intake.Submission{job("lasting", "x", "stays")}
	for i := range 60 { // the long names fill the seal
		submissions = append(submissions, job("kept", "x", fmt.Sprintf("q%0199d", i)))
	}
	r.run(submissions...)
	_, err = sealer.PurgeLimit(r.ctx)
	require.NoError(t, err)
	require.NoError(t, r.DB.QueryRow(r.ctx, `SELECT note FROM jobledger.seal_head`).Scan(&seenHead))
	checkpoint, err = sealer.Checkpoint(r.ctx)
	require.NoError(t, err)
	return r, checkpoint, seenHead
}

// remember makes the processes that open from now on ones that last saw a signed head.
func (r *rig) remember(head string) {
	r.Options.AuditKey.MemoryDir = r.T.TempDir()
	memory := filepath.Join(r.Options.AuditKey.MemoryDir, "sealed-"+r.Client().Identity.String())
	require.NoError(r.T, os.WriteFile(memory, []byte(head), 0o600))
}

func (r *rig) differences(checkpoint *audit.Checkpoint) []audit.Difference {
	r.T.Helper()
	report, err := app.Verify(r.ctx, r.Options, audit.Trust{Checkpoint: checkpoint})
	require.NoError(r.T, err)
	return report.Differences
}

func (r *rig) export(queue string, to io.Writer) error {
	r.T.Helper()
	bundle, err := r.Client().Sealer.Export(r.ctx, queue)
	require.NoError(r.T, err)
	return bundle.Write(r.ctx, to)
}

func TestSealsInColdStorageProveWhatTheyDidAndAreChecked(t *testing.T) {
	t.Parallel()
	r, checkpoint, _ := sealedRig(t)
	assert.Zero(t, r.delete().Seals, "nothing is cold yet")
	r.archive()
	assert.Equal(t, 1, r.delete().Seals)
	assert.Zero(t, r.delete().Seals)
	require.Len(t, r.sealFiles(), 1)
	assert.Zero(t, r.count(`seals WHERE number = 1 AND entries <> ''`)+r.count(`seal_parts WHERE seal = 1`))

	assert.Empty(t, r.differences(checkpoint))
	for _, queue := range []string{"stays", "small", fmt.Sprintf("q%0199d", 7)} {
		var bundle strings.Builder
		require.NoError(t, r.export(queue, &bundle))
		assert.Contains(t, bundle.String(), "JobSucceeded")
		report, err := audit.VerifyBundle(strings.NewReader(bundle.String()), audit.Trust{Checkpoint: checkpoint})
		require.NoError(t, err)
		assert.Empty(t, report.Differences)
	}

	file := r.sealFiles()[0]
	whole, err := os.ReadFile(file)
	require.NoError(t, err)
	for _, changed := range []string{string(whole) + "x", "x" + string(whole[1:]), ""} {
		require.NoError(t, os.Remove(file))
		if changed != "" {
			require.NoError(t, os.WriteFile(file, []byte(changed), 0o600))
		}
		assert.Contains(t, fmt.Sprint(r.differences(checkpoint)), filepath.Base(file))
		err := r.export("stays", io.Discard)
		assert.ErrorContains(t, err, filepath.Base(file))
		if changed != "" {
			assert.Equal(t, "a cold file is damaged", redact.Summary(err))
		}
	}
}

func TestANodeStartsWhileItsSealsInColdStorageCannotBeRead(t *testing.T) {
	t.Parallel()
	r, _, seenHead := sealedRig(t)
	r.archive()
	require.Equal(t, 1, r.delete().Seals)
	file := r.sealFiles()[0]
	require.NoError(t, os.Rename(file, file+".away"))
	_, err := r.Open().Sealer.Checkpoint(r.ctx)
	require.NoError(t, err, "sealing needs no old seal")

	r.remember(seenHead)
	longAway := r.Open().Sealer
	_, err = longAway.Reached(r.ctx)
	require.NoError(t, err)
	_, err = longAway.Checkpoint(r.ctx)
	require.ErrorIs(t, err, history.ErrUnreadable)

	require.NoError(t, os.Rename(file+".away", file))
	_, err = longAway.Checkpoint(r.ctx)
	require.NoError(t, err)
}

// silentSeals is a store that answers for no seal. In place of waiting, it notes for how long it would have.
type silentSeals struct {
	ledger.ColdStore
	waits chan time.Duration
}

func (s silentSeals) Open(ctx context.Context, name string, offset, length int64) (io.ReadCloser, error) {
	if !strings.HasSuffix(name, ".seal") {
		return s.ColdStore.Open(ctx, name, offset, length)
	}
	wait := time.Hour
	if deadline, limited := ctx.Deadline(); limited {
		wait = time.Until(deadline)
	}
	select {
	case s.waits <- wait:
	default:
	}
	return nil, context.DeadlineExceeded
}

func TestASilentColdStorageLeavesTimeForTheRestOfTheCheckAtANodesStart(t *testing.T) {
	t.Parallel()
	r, _, seenHead := sealedRig(t)
	r.archive()
	require.Equal(t, 1, r.delete().Seals)
	store := silentSeals{r.Options.ColdStore, make(chan time.Duration, 1)}
	r.Options.ColdStore = store
	r.remember(seenHead)

	require.NoError(t, r.Open().Halted(r.ctx))
	require.Len(t, store.waits, 1)
	assert.LessOrEqual(t, <-store.waits, 10*time.Second, "the whole check has 20 s")
}

func TestDeleteAndRecoverNameASealThatColdStorageHasLost(t *testing.T) {
	t.Parallel()
	r, _, _ := sealedRig(t)
	r.archive()
	require.Equal(t, 1, r.delete().Seals)
	file := r.sealFiles()[0]
	require.NoError(t, os.Rename(file, file+".away"))

	r.run(job("brief", "x", "goes all the same"))
	deleted, err := r.tasks().Delete(r.ctx, later())
	require.ErrorContains(t, err, filepath.Base(file))
	assert.Equal(t, 1, deleted.Jobs)
	_, err = r.tasks().Recover(r.ctx, later())
	require.ErrorContains(t, err, filepath.Base(file))
	assert.Equal(t, "cold storage lacks a file", redact.Summary(err), "status and alerts show only the summary")

	require.NoError(t, os.Rename(file+".away", file))
	r.delete()
	r.recover()
}

func TestARestoredLedgerMovesASealAgainThatColdStorageAlreadyHas(t *testing.T) {
	t.Parallel()
	r, checkpoint, _ := sealedRig(t)
	r.node.Stop() // so that the backup has no lease to wait for
	dump := r.backUp(t)
	r.node = r.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
	r.archive()
	require.Equal(t, 1, r.delete().Seals)
	r.node.Stop()

	back := r.restored(t, dump)
	back.Options.AuditKey = r.Options.AuditKey
	back.Start(app.NodeOptions{Name: "b", Lease: 20 * time.Second})
	require.NotNil(t, back.runRecover().Restore)
	back.archive()
	assert.Equal(t, 1, back.delete().Seals)
	assert.Empty(t, back.differences(checkpoint))
	assert.NoError(t, back.export("stays", io.Discard))
}
