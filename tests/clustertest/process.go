//go:build unix

package clustertest

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const logTailBytes = 16 << 10

// Command is one call of the jobledger command. It sees none of the test's own JOBLEDGER_… variables.
type Command struct {
	// Program is the path of another build of the command. By default the test binary plays it.
	Program string

	Args []string
	Env  []string // as NAME=value
	// Stdin is the whole of standard input. If it is empty, the input stays open for as long as the test runs.
	Stdin string
}

// Result is how a process ended.
type Result struct {
	Stdout, Stderr string
	Code           int // -1 after a signal
}

// OK fails the test unless the command succeeded, and gives its standard output.
func (r Result) OK(t testing.TB) string {
	t.Helper()
	require.Zero(t, r.Code, "exit status; standard error:\n%s", r.Stderr)
	return r.Stdout
}

// Process is a running command, in a process group of its own.
type Process struct {
	t              testing.TB
	cmd            *exec.Cmd
	stdout, stderr output
	ended          chan struct{}
}

// Run runs a command to its end.
func Run(t testing.TB, command Command) Result {
	t.Helper()
	return Spawn(t, command).Wait()
}

var dataFolders sync.Map // by test

// dataFolder is the default --data of all processes of one test, which so share an audit key.
func dataFolder(t testing.TB) string {
	folder, known := dataFolders.Load(t)
	if !known {
		folder, _ = dataFolders.LoadOrStore(t, t.TempDir())
	}
	return folder.(string)
}

// Spawn starts a command, which is killed when the test ends.
func Spawn(t testing.TB, command Command) *Process {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	p := &Process{t: t, cmd: exec.Command(cmp.Or(command.Program, self), command.Args...), ended: make(chan struct{})}
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "JOBLEDGER_") })
	p.cmd.Env = slices.Concat(inherited, []string{childVariable + "=1", "GORACE=atexit_sleep_ms=0", "JOBLEDGER_DATA=" + dataFolder(t)}, command.Env)
	p.cmd.Stdout, p.cmd.Stderr = &p.stdout, &p.stderr
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	p.cmd.WaitDelay = time.Second
	if command.Stdin != "" {
		p.cmd.Stdin = strings.NewReader(command.Stdin)
	} else {
		_, err = p.cmd.StdinPipe()
		require.NoError(t, err)
	}
	require.NoError(t, p.cmd.Start())
	go func() {
		defer close(p.ended)
		_ = p.cmd.Wait() // the exit status tells all
	}()
	t.Cleanup(func() {
		_ = p.cmd.Process.Kill() // it may have ended
		<-p.ended
		log := p.Stderr()
		if race := strings.Index(log, "WARNING: DATA RACE"); race >= 0 {
			t.Errorf("a data race in %v:\n%.*s", command.Args, logTailBytes, log[race:])
		}
		if t.Failed() && log != "" {
			t.Logf("standard error of %v:\n%s", command.Args, log[max(0, len(log)-logTailBytes):])
		}
	})
	return p
}

// PID is the id of the process, and of its group.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Stdout is what the process has written to standard output so far.
func (p *Process) Stdout() string { return p.stdout.String() }

// Stderr is what the process has written to standard error so far.
func (p *Process) Stderr() string { return p.stderr.String() }

// Running reports whether the process has yet to end.
func (p *Process) Running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// AwaitOutput waits until the text has appeared on either output.
func (p *Process) AwaitOutput(text string) {
	p.t.Helper()
	Await(p.t, "the output "+text, func() bool {
		running := p.Running()
		found := strings.Contains(p.Stdout(), text) || strings.Contains(p.Stderr(), text)
		require.True(p.t, found || running, "the process ended without saying %q", text)
		return found
	})
}

// Wait waits for the process to end.
func (p *Process) Wait() Result {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(Timeout):
		p.t.Fatalf("%v did not end within %s", p.cmd.Args[1:], Timeout)
	}
	return Result{Stdout: p.Stdout(), Stderr: p.Stderr(), Code: p.cmd.ProcessState.ExitCode()}
}

// Signal sends a signal to the process alone.
func (p *Process) Signal(signal syscall.Signal) {
	p.t.Helper()
	require.NoError(p.t, p.cmd.Process.Signal(signal))
}

// Kill ends the process with SIGKILL.
func (p *Process) Kill() {
	p.t.Helper()
	p.Signal(syscall.SIGKILL)
	p.Wait()
}

// Terminate sends SIGTERM and waits for the end.
func (p *Process) Terminate() Result {
	p.t.Helper()
	p.Signal(syscall.SIGTERM)
	return p.Wait()
}

// CtrlC sends SIGINT to the whole process group, as a terminal does, and waits for the end.
func (p *Process) CtrlC() Result {
	p.t.Helper()
	require.NoError(p.t, syscall.Kill(-p.PID(), syscall.SIGINT))
	return p.Wait()
}

type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}
