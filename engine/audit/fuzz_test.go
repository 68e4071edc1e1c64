package audit_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/engine/audit"
)

func FuzzABundleThatVerifiesSaysWhatTheGenuineOneSays(f *testing.F) {
	genuine, err := os.ReadFile("testdata/queue.bundle")
	require.NoError(f, err)
	saved, err := os.ReadFile("testdata/checkpoint")
	require.NoError(f, err)
	checkpoint, err := audit.ReadCheckpoint(saved)
	require.NoError(f, err)
	trust := audit.Trust{Checkpoint: checkpoint}
	want, err := audit.VerifyBundle(bytes.NewReader(genuine), trust)
	require.NoError(f, err)
	require.Empty(f, want.Differences)

	f.Add(genuine)
	f.Add(genuine[:len(genuine)/2])
	f.Fuzz(func(t *testing.T, bundle []byte) {
		if got, err := audit.VerifyBundle(bytes.NewReader(bundle), trust); err == nil && len(got.Differences) == 0 {
			require.Equal(t, want, got)
		}
	})
}
