// Package site is the agent at a remote site. It keeps working while its link is
// down, and whatever it tells a sender or starts is in its spool first.
package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/infra/agent/internal/spool"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/internal/cluster/turns"
	"github.com/jobledger/jobledger/processors"
)

// The degrees of trust: how much of what it runs an agent takes from the cluster.
const (
	OwnOnly  = "own"      // only the job types of its own configuration
	Commands = "commands" // also commands that the cluster names
	Scripts  = "scripts"  // also scripts that the cluster sends
)

// Options is an agent's settings. Name, URL and Dir are required.
type Options struct {
	Name  string
	URL   string // of any node
	Token string
	Dir   string // for the spool

	// Trust is how much of what it runs the agent takes from the cluster: nothing ("own", the
	// default), commands ("commands"), or also scripts ("scripts").
	Trust string
	// Types are checked and split here when they are submitted. Those that are bound
	// to this agent also run as they are given here, whatever the cluster says.
	Types []processors.Type
	// WorkDir is where the cluster's commands run; the process's own by default.
	WorkDir     string
	Concurrency int   // 72 by default, of which one job type may take 64
	SpoolLimit  int64 // in bytes; 1 GiB by default
	MaxPayload  int64 // 64 MiB by default
	Transport   http.RoundTripper
	Logger      *slog.Logger
}

// Site is an open agent.
type Site struct {
	opts   Options
	spool  *spool.Spool
	own    map[string]processors.Type
	link   link
	memory *intake.Memory

	programs programs

	// Each wakes the loop of that name.
	forwarding, refusing, syncing, working chan struct{}

	mu      sync.Mutex // held across each change of the jobs, in memory and in the spool
	work    wire.Work  // without its jobs
	jobs    jobs
	passed  map[string]*turns.Counter // by job type
	sources []*channels.Tracker
}

// Open opens the spool. An attempt that it shows as started was cut short, and is reported so.
func Open(opts Options) (*Site, error) {
	opts.Trust = cmp.Or(opts.Trust, OwnOnly)
	opts.Logger = cmp.Or(opts.Logger, slog.Default()).With("agent", opts.Name)
	opts.Concurrency = cmp.Or(opts.Concurrency, 72)
	opts.SpoolLimit = cmp.Or(opts.SpoolLimit, 1<<30)
	opts.MaxPayload = cmp.Or(opts.MaxPayload, wire.DefaultMaxPayload)
	s := &Site{
		opts: opts, own: map[string]processors.Type{}, jobs: jobs{}, memory: intake.NewMemory(opts.MaxPayload),
		programs:   programs{byType: map[string]program{}},
		forwarding: make(chan struct{}, 1), refusing: make(chan struct{}, 1),
		syncing: make(chan struct{}, 1), working: make(chan struct{}, 1),
	}
	for _, t := range opts.Types {
		s.own[t.Name] = t
	}
	var err error
	if s.link, err = newLink(opts); err != nil {
		return nil, err
	}
	if s.spool, err = spool.Open(opts.Dir, opts.Name); err != nil {
		return nil, err
	}
	err = s.spool.Change(func(tx spool.Tx) error {
		if err := spool.Get(tx, spool.Notes, workNote, &s.work); err != nil {
			return err
		}
		_, stored, err := spool.First[*job](tx, spool.Jobs, math.MaxInt, math.MaxInt)
		for _, j := range stored {
			s.jobs[j.ID] = j
			if err == nil && j.Started {
				err = j.end(tx, j.report(agents.Interrupted))
			}
		}
		return err
	})
	if err != nil {
		return nil, errors.Join(err, s.spool.Close())
	}
	s.work.Digest = ""
	return s, nil
}

const workNote = "work"

// Close closes the spool. Run must have returned.
func (s *Site) Close() error {
	s.programs.close()
	s.link.client.CloseIdleConnections()
	return s.spool.Close()
}

// Run forwards, syncs and works until ctx ends. Running jobs are then interrupted,
// and run again at the next start. An error means that the spool cannot be written.
func (s *Site) Run(ctx context.Context) error {
	loops, ctx := errgroup.WithContext(ctx)
	loops.Go(func() error { return s.keep(ctx, "forward submissions", s.forwarding, s.forward) })
	loops.Go(func() error { return s.keep(ctx, "forward refused messages", s.refusing, s.forwardRefusals) })
	loops.Go(func() error { return s.keep(ctx, "report and fetch jobs", s.syncing, s.sync) })
	loops.Go(func() error { return s.keepWorking(ctx) })
	return loops.Wait()
}

func (s *Site) caller() wire.Caller { return wire.Caller{Agent: s.opts.Name, Spool: s.spool.ID} }

func wake(loop chan<- struct{}) {
	select {
	case loop <- struct{}{}:
	default:
	}
}

// Observe returns the observer for one of the agent's sources, which then shows among the cluster's channels.
func (s *Site) Observe(source channels.Info) (channels.Observer, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.sources) == agents.MaxChannels {
		return nil, fmt.Errorf("an agent may have %d sources. Give %q to another agent", agents.MaxChannels, source.Name)
	}
	tracker := channels.NewTracker(source, s.opts.Logger)
	s.sources = append(s.sources, tracker)
	return tracker, nil
}
