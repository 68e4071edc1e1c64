package retention_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/internal/ledger/history"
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
		assert.ErrorContains(t, r.export("stays", io.Discard), filepath.Base(file))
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

	r.Options.AuditKey.MemoryDir = t.TempDir()
	memory := filepath.Join(r.Options.AuditKey.MemoryDir, "sealed-"+r.Client().Identity.String())
	require.NoError(t, os.WriteFile(memory, []byte(seenHead), 0o600))
	longAway := r.Open().Sealer
	_, err = longAway.Reached(r.ctx)
	require.NoError(t, err)
	_, err = longAway.Checkpoint(r.ctx)
	require.ErrorIs(t, err, history.ErrUnreadable)

	require.NoError(t, os.Rename(file+".away", file))
	_, err = longAway.Checkpoint(r.ctx)
	require.NoError(t, err)
}
