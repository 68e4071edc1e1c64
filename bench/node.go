package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger"
)

// usage is what a node process has cost so far.
type usage struct {
	CPU       time.Duration
	PeakBytes int64
}

func ownUsage() usage {
	var u syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // cannot fail for oneself
	peak := u.Maxrss
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return usage{time.Duration(u.Utime.Nano() + u.Stime.Nano()), peak}
}

// serveNode is a node in a process of its own. It answers each line of its input with its usage, and ends with its input.
func serveNode(ctx context.Context, url, name string, concurrency int) error {
	db, err := pgxpool.New(ctx, url)
	if err != nil {
		return err
	}
	defer db.Close()
	client, err := openJobledger(ctx, db, false, func(message) error { return nil })
	if err != nil {
		return err
	}
	defer client.Close()
	ctx, stop := context.WithCancel(ctx)
	go func() {
		defer stop()
		for lines := bufio.NewScanner(os.Stdin); lines.Scan() && json.NewEncoder(os.Stdout).Encode(ownUsage()) == nil; {
		}
	}()
	return client.Run(ctx, jobledger.Node{Name: name, Concurrency: concurrency})
}

// node is the other end of serveNode.
type node struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *json.Decoder
}

// startNodes returns once the nodes run. Stop ends them all.
func (r *run) startNodes(ctx context.Context, n, concurrency int) (nodes []*node, stop func(), err error) {
	stop = func() {
		for _, started := range nodes {
			started.in.Close()
		}
		for _, started := range nodes {
			_ = started.process.Wait() // one may have been killed on purpose
		}
	}
	self, err := os.Executable()
	for i := 0; i < n && err == nil; i++ {
		next := &node{process: exec.CommandContext(ctx, self, "-concurrency", fmt.Sprint(concurrency), "node", r.url, fmt.Sprint("node-", r.nodes))}
		r.nodes++
		next.process.Stderr = os.Stderr
		out, outErr := next.process.StdoutPipe()
		next.in, err = next.process.StdinPipe()
		if err = errors.Join(err, outErr); err == nil {
			err = next.process.Start()
		}
		if err == nil {
			next.out, nodes = json.NewDecoder(out), append(nodes, next)
			_, err = next.usage()
		}
	}
	return nodes, stop, err
}

func (n *node) usage() (u usage, err error) {
	if _, err = fmt.Fprintln(n.in); err == nil {
		err = n.out.Decode(&u)
	}
	return u, err
}
