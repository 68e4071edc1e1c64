//go:build unix

package script_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/script"
)

const nodeVariable = "SCRIPT_TEST_NODE"

func TestMain(m *testing.M) {
	if text := os.Getenv(nodeVariable); text != "" {
		opts := shell(text)
		opts.Workers = len(os.Args) - 1
		_, err := run(context.Background(), opts, processors.Job{})
		fmt.Println(err)
		return
	}
	os.Exit(m.Run())
}

func shell(text string) script.Options { return script.Options{Command: []string{"sh", "-c", text}} }

func run(ctx context.Context, opts script.Options, job processors.Job) (log string, err error) {
	processor, err := script.New(opts)
	if err != nil {
		return "", err
	}
	record := new(attempt.Record)
	err = processor.Process(ctx, attempt.Bind(&job, record))
	return string(record.Log()), err
}

func TestAProgramGetsItsJobAndNoneOfTheNodesSecrets(t *testing.T) {
	t.Setenv("JOBLEDGER_DATABASE", "hunter2")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "hunter2")
	opts := shell(`cat; echo complaint >&2; ls; env`)
	opts.Dir, opts.Env = t.TempDir(), map[string]string{"PLANT": "7"}
	require.NoError(t, os.WriteFile(filepath.Join(opts.Dir, "neighbour"), nil, 0o600))
	job := processors.Job{ID: uuid.New(), Queue: "$(a); b", Attempt: 2, Fence: 41, Payload: processors.Payload{Data: []byte("a\x00\xffb\n")}}
	log, err := run(t.Context(), opts, job)
	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(log, "a\x00\xffb\ncomplaint\nneighbour\n"), log)
	assert.Subset(t, strings.Split(log, "\n"), []string{
		"JOBLEDGER_JOB_ID=" + job.ID.String(), "JOBLEDGER_JOB_QUEUE=$(a); b", "JOBLEDGER_JOB_ATTEMPT=2", "JOBLEDGER_JOB_FENCE=41", "PLANT=7",
	})
	assert.NotContains(t, log, "hunter2")
}

func TestAFailureNamesTheStatusAndTheEndOfACappedLog(t *testing.T) {
	unread := processors.Job{Payload: processors.Payload{Data: make([]byte, 4<<20)}}
	log, err := run(t.Context(), shell(`echo first; yes noise | head -n 600000; echo no such plant >&2; exit 3`), unread)
	require.EqualError(t, err, "exit status 3: no such plant\nThe output ended with:\n"+strings.Repeat("noise\n", 9)+"no such plant")
	assert.Regexp(t, `^first\n`, log[:10])
	assert.InDelta(t, attempt.MaxLogBytes, len(log), 100)
}

// family gives a script whose grandchild ignores SIGTERM and holds a FIFO open, which ends when it has died.
func family(t *testing.T, then string) (text string, awaitBirth func() io.Reader) {
	fifo := filepath.Join(t.TempDir(), "alive")
	require.NoError(t, syscall.Mkfifo(fifo, 0o600))
	return fmt.Sprintf(`trap '' TERM; exec 3>'%s'; (sleep 120 &); %s`, fifo, then), func() io.Reader {
		life, err := os.Open(fifo)
		require.NoError(t, err)
		t.Cleanup(func() { _ = life.Close() })
		return life
	}
}

func requireDeath(t *testing.T, life io.Reader) {
	t.Helper()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, _ = io.Copy(io.Discard, life)
	}()
	select {
	case <-ended:
	case <-time.After(time.Minute):
		t.Fatal("a process is still alive")
	}
}

func awaitLine(t *testing.T, life io.Reader) {
	_, err := io.ReadFull(life, make([]byte, 1))
	require.NoError(t, err)
}

func TestNoProcessOutlivesTheAttempt(t *testing.T) {
	for name, c := range map[string]struct {
		then string
		want error
	}{
		"success":                    {"echo >&3", nil},
		"a program that is deaf":     {"echo >&3; sleep 120", context.Canceled},
		"a program that leaves as 0": {"trap 'exit 0' TERM; echo >&3; sleep 120 & wait", context.Canceled},
	} {
		t.Run(name, func(t *testing.T) {
			text, awaitBirth := family(t, c.then)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			ended := make(chan error, 1)
			go func() {
				_, err := run(ctx, shell(text), processors.Job{})
				ended <- err
			}()
			life := awaitBirth()
			awaitLine(t, life)
			if c.want != nil {
				cancel()
			}
			requireDeath(t, life)
			assert.ErrorIs(t, <-ended, c.want)
		})
	}
}

func TestNoProcessOutlivesANodeThatIsKilled(t *testing.T) {
	t.Run("a program for one job", func(t *testing.T) { killNode(t) })
	t.Run("a worker", func(t *testing.T) { killNode(t, "worker") })
}

// killNode runs this test binary as a node, which has a worker for each argument.
func killNode(t *testing.T, workers ...string) {
	text, awaitBirth := family(t, "echo >&3; sleep 120")
	self, err := os.Executable()
	require.NoError(t, err)
	node := exec.CommandContext(t.Context(), self, workers...)
	node.Env = append(os.Environ(), nodeVariable+"="+text)
	require.NoError(t, node.Start())
	life := awaitBirth()
	awaitLine(t, life)
	require.NoError(t, node.Process.Kill())
	require.Error(t, node.Wait())
	requireDeath(t, life)
}

func TestAScriptThatCannotStartSaysWhy(t *testing.T) {
	for want, file := range map[string]struct {
		text string
		mode os.FileMode
	}{
		"Make it executable":      {"#!/bin/sh\n", 0o600},
		"CR LF":                   {"#!/bin/sh\r\n", 0o700},
		"byte order mark":         {"\uFEFF#!/bin/sh\n", 0o700},
		"needs a first line":      {"echo\n", 0o700},
		`asks for "/no/such/awk"`: {"#!/no/such/awk\n", 0o700},
	} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "report"), []byte(file.text), file.mode))
		_, err := run(t.Context(), script.Options{Command: []string{"./report"}, Dir: dir}, processors.Job{})
		assert.ErrorContains(t, err, want)
	}
	_, err := run(t.Context(), script.Options{Command: []string{"no-such-program"}}, processors.Job{})
	assert.ErrorContains(t, err, `"no-such-program": executable file not found`)
	_, err = run(t.Context(), script.Options{Command: []string{"true"}, Dir: "/no/such"}, processors.Job{})
	assert.ErrorContains(t, err, "/no/such is no folder")
	_, err = script.New(script.Options{Command: []string{"true"}, Env: map[string]string{"JOBLEDGER_JOB_ID": "1"}})
	assert.ErrorContains(t, err, "cannot be named")
}
