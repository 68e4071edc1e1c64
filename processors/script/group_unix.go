//go:build unix

package script

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"syscall"
)

// watch kills its process group once its input ends, as that does however the node dies.
const watch = `trap '' HUP INT QUIT TERM; echo; read -r line; kill -s KILL 0`

// group is a process group. Its leader is the watcher, so its id is not reused before close.
type group struct {
	id      int
	watcher *exec.Cmd // nil on a system without /bin/sh
}

func startInGroup(cmd *exec.Cmd) (*group, error) {
	g := new(group)
	if err := g.startWatcher(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("start its watcher: %w", err)
	}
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
	watcher := exec.Command("/bin/sh", "-c", watch)
	watcher.Env, watcher.SysProcAttr = []string{}, &syscall.SysProcAttr{Setpgid: true}
	// The command keeps this pipe open until it has been waited for.
	if _, err := watcher.StdinPipe(); err != nil {
		return err
	}
	ready, err := watcher.StdoutPipe()
	if err == nil {
		err = watcher.Start()
	}
	if err != nil {
		return err
	}
	g.id, g.watcher = watcher.Process.Pid, watcher
	if _, err := io.ReadFull(ready, make([]byte, 1)); err != nil {
		g.close()
		return err
	}
	return nil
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
}
