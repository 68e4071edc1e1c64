//go:build unix

package clustertest_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/clustertest"
)

func TestMain(m *testing.M) {
	clustertest.Main(m, cli.Options{Types: []processors.Type{{Name: "obey", Attempts: 1, Processor: processors.Func(obey)}}})
}

// obey does what its payload says: "need FILE" fails while the file is missing, "await FILE" waits for it,
// "ignore FILE" makes the file and never returns from its first attempt, and "die" kills the node.
func obey(ctx context.Context, job *processors.Job) error {
	verb, file, _ := strings.Cut(string(job.Payload.Data), " ")
	if verb == "die" {
		return syscall.Kill(os.Getpid(), syscall.SIGKILL)
	}
	if verb == "ignore" && job.Attempt == 1 {
		if err := os.WriteFile(file, nil, 0o600); err != nil {
			return err
		}
		select {}
	}
	for verb == "need" || verb == "await" {
		if _, err := os.Stat(file); err == nil {
			break
		}
		if verb == "need" {
			const text = "the part is \u202e\x1b[31mmissing"
			return processors.WithSummary(errors.New(text), text)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &value), text)
	return value
}

// submit submits a job of the type obey through the command line.
func submit(t *testing.T, c *clustertest.Cluster, queue, payload string, flags ...string) (id string, result clustertest.Result) {
	t.Helper()
	result = c.CLI(append([]string{"submit", "obey", clustertest.File(t, "order", payload), "--queue", queue, "--json"}, flags...)...)
	jobs := decode[struct{ Jobs []struct{ ID string } }](t, result.Stdout).Jobs
	require.Len(t, jobs, 1)
	return jobs[0].ID, result
}

func requireFailure(t *testing.T, result clustertest.Result, cause string) {
	t.Helper()
	require.Contains(t, result.Stderr, cause)
	require.Equal(t, 1, result.Code, result.Stderr)
}
