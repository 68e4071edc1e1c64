package pgserver

import (
	"errors"
	"fmt"
	"os/exec"
	"time"
)

// shutdown is one of PostgreSQL's ways to stop, by the name of its signal.
type shutdown string

const (
	fast      shutdown = "INT"  // ends the sessions and writes a checkpoint
	immediate shutdown = "QUIT" // leaves the rest to recovery

	stopTimeout = time.Minute
)

// process is a server that cannot outlive this process.
type process struct {
	tools  *tools
	pid    int
	exited chan struct{}
}

func spawn(t *tools, cmd *exec.Cmd) (*process, error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{tools: t, pid: cmd.Process.Pid, exited: make(chan struct{})}
	untie, err := tie(p.pid)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("tie the server to this process: %w", err), cmd.Process.Kill(), cmd.Wait())
	}
	go func() {
		defer close(p.exited)
		defer untie()
		_ = cmd.Wait() // the server's log says why
	}()
	return p, nil
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) stop(how shutdown) error {
	var err error
	for _, step := range []shutdown{how, immediate} {
		if p.running() {
			err = p.tools.signal(p.pid, step)
		}
		select {
		case <-p.exited:
			return nil
		case <-time.After(stopTimeout):
		}
	}
	return errors.Join(fmt.Errorf("PostgreSQL, process %d, does not stop", p.pid), err)
}
