//go:build unix

package script

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// watch kills its process group once it cannot read another line. Its input ends however the node
// dies, and a read times out at the lease's deadline, in case the node is frozen.
//
// Shells differ in how. Dash has no timeout of its own, but heeds that of the socket. BusyBox polls
// before it reads, and so heeds only its own. The first line, which is empty, tells which kind this
// is, and each later one holds the option for the next read.
const watch = `trap '' HUP INT QUIT TERM
read -r -t 9.5 line && timed=yes
echo
while read -r ${timed:+$line} line; do :; done
kill -s KILL 0`

// group is a process group. Its leader is the watcher, so its id is not reused before close.
type group struct {
	id      int
	watcher *exec.Cmd // nil on a system without /bin/sh
	input   *os.File  // the watcher's end of the socket
	ours    int       // the other end
}

// startInGroup starts a program that is killed at the deadline, unless that is zero.
func startInGroup(cmd *exec.Cmd, deadline time.Time) (*group, error) {
	g := new(group)
	if err := g.startWatcher(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		g.close()
		return nil, fmt.Errorf("start its watcher: %w", err)
	}
	g.killAt(deadline)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	if err := cmd.Start(); err != nil {
		g.close()
		return nil, err
	}
	if g.watcher == nil {
		g.id = cmd.Process.Pid
	}
	return g, nil
}

func (g *group) startWatcher() error {
	if err := g.openSocket(); err != nil {
		return err
	}
	watcher := exec.Command("/bin/sh", "-c", watch)
	watcher.Env, watcher.SysProcAttr = []string{}, &syscall.SysProcAttr{Setpgid: true}
	watcher.Stdin = g.input
	ready, err := watcher.StdoutPipe()
	if err == nil {
		err = watcher.Start()
	}
	if err != nil {
		return err
	}
	g.id, g.watcher = watcher.Process.Pid, watcher
	_, err = io.ReadFull(ready, make([]byte, 1))
	return err
}

func (g *group) openSocket() error {
	// No other program may inherit an end, or the watcher's input would outlast the node.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return err
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	g.input, g.ours = os.NewFile(uintptr(ends[0]), "the watcher's input"), ends[1]
	if _, err := syscall.Write(g.ours, []byte("\n")); err != nil {
		return err
	}
	return syscall.SetNonblock(g.ours, true)
}

// killAt has the watcher kill the group at a deadline, in place of the one before. Zero changes nothing.
func (g *group) killAt(deadline time.Time) {
	if g.watcher == nil || deadline.IsZero() {
		return
	}
	// If either call fails, the watcher keeps an earlier deadline or none, and the node still keeps this one.
	left := max(time.Until(deadline), time.Millisecond)
	timeout := syscall.NsecToTimeval(left.Nanoseconds())
	_ = syscall.SetsockoptTimeval(int(g.input.Fd()), syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &timeout)
	_, _ = syscall.Write(g.ours, fmt.Appendf(nil, "-t %.3f\n", left.Seconds())) // the read after this line has the new timeout
}

func (g *group) signal(signal syscall.Signal) {
	if g.id > 0 {
		_ = syscall.Kill(-g.id, signal) // the group may be empty
	}
}

func (g *group) terminate() { g.signal(syscall.SIGTERM) }
func (g *group) kill()      { g.signal(syscall.SIGKILL) }

// close kills what is left of the group.
func (g *group) close() {
	g.kill()
	if g.watcher != nil {
		_ = g.watcher.Wait() // it was killed
	}
	if g.input != nil {
		_ = g.input.Close()
		_ = syscall.Close(g.ours)
	}
}
