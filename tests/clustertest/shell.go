//go:build unix

package clustertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Shell returns a function that runs a line as a user's terminal does, in a folder and with jobledger
// on its PATH. That gives both outputs as one. Variables are further ones, as NAME=value.
func Shell(t testing.TB, folder string, variables ...string) func(line string) (string, error) {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	bin := t.TempDir()
	require.NoError(t, os.Symlink(self, filepath.Join(bin, "jobledger")))
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "JOBLEDGER_") })
	own := []string{childVariable + "=1", "GORACE=atexit_sleep_ms=0", "PATH=" + bin + ":" + os.Getenv("PATH")}
	return func(line string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
		cmd.Dir, cmd.Env = folder, slices.Concat(inherited, own, variables)
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
}
