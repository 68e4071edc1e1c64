//go:build unix

package coldstore_test

import (
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// keepsSeals has delete move a seal to a store with the prefix "sealed", and then alters and removes its file there.
func keepsSeals(t *testing.T, server seaweed, store ledger.ColdStore) {
	ctx := t.Context()
	r := systemtest.New(t)
	r.Options.ColdStore = store
	r.Options.AuditKey.File = filepath.Join(t.TempDir(), "audit.key")
	r.Handle("kept", func(context.Context, *processors.Job) error { return nil }, func(t *processors.Type) { t.Retention = time.Hour })
	r.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
	queue := func(n int) string { return fmt.Sprintf("q%0199d", n) } // the long names fill the seal
	var submissions []intake.Submission
	for n := range 100 {
		submissions = append(submissions, systemtest.Job("kept", "x", queue(n)))
	}
	r.Await(domain.Succeeded, r.Submit(submissions...)...)
	checkpoint, err := r.Client().Sealer.Checkpoint(ctx)
	require.NoError(t, err)

	tasks := retention.New(r.Client().RetentionOptions())
	later := housekeeping.Run{Request: systemtest.Operator, Now: time.Now().Add(2 * time.Hour), Progress: func(_, _ int64) {}}
	_, err = tasks.Archive(ctx, later)
	require.NoError(t, err)
	for _, moved := range []int{1, 0} {
		deleted, err := tasks.Delete(ctx, later)
		require.NoError(t, err)
		require.Equal(t, moved, deleted.Seals)
	}
	files, err := store.List(ctx, r.Client().Identity.String()+"/seals")
	require.NoError(t, err)
	require.Len(t, files, 1)

	differences := func() []audit.Difference {
		report, err := app.Verify(ctx, r.Options, audit.Trust{Checkpoint: checkpoint})
		require.NoError(t, err)
		return report.Differences
	}
	export := func(to io.Writer) error {
		bundle, err := r.Client().Sealer.Export(ctx, queue(7))
		require.NoError(t, err)
		return bundle.Write(ctx, to)
	}
	assert.Empty(t, differences())
	var bundle strings.Builder
	require.NoError(t, export(&bundle))
	report, err := audit.VerifyBundle(strings.NewReader(bundle.String()), audit.Trust{Checkpoint: checkpoint})
	require.NoError(t, err)
	assert.Empty(t, report.Differences)

	name := path.Base(files[0])
	require.NoError(t, store.Put(ctx, files[0], strings.NewReader("other"), 5))
	assert.Contains(t, fmt.Sprint(differences()), name)
	assert.ErrorContains(t, export(io.Discard), name)

	require.NoError(t, server.admin.RemoveObject(ctx, "cold", "sealed/"+files[0], minio.RemoveObjectOptions{}))
	assert.Contains(t, fmt.Sprint(differences()), name)
	_, err = tasks.Delete(ctx, later)
	assert.ErrorContains(t, err, name)
}
