// Package agent is both ends of the link to a remote site that has no database
// access. The agent dials out to any node.
//
// What an agent has acknowledged is in its spool, and reaches the ledger in order,
// exactly once. It runs the jobs that it was handed in their queues' order, with or
// without a link, and stops a queue at a failure.
package agent

import (
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"net/http"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent/internal/hub"
	"github.com/jobledger/jobledger/infra/agent/internal/site"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/processors"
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

// Agent has the methods Intake, which writes to the spool, Observe, Run and Close.
type Agent = site.Site

// Open opens an agent's spool.
func Open(opts Options) (*Agent, error) { return site.Open(site.Options(opts)) }

// NewHub gives a node's end of the link, to be mounted at agents.Path + "{call}". Programs goes by job type.
func NewHub(on *intake.Dependencies, registry agents.Registry, programs map[string]agents.Program, logger *slog.Logger) http.Handler {
	h := &hub.Hub{Dependencies: on, Registry: registry, Programs: map[string]wire.Type{}, Logger: logger}
	for name, p := range programs {
		t := wire.Type{Command: p.Command, Dir: p.Dir, Env: p.Env, Secrets: p.Secrets}
		if sum := sha256.Sum256(p.Script); p.ScriptName != "" {
			t.Script, t.ScriptName, t.ScriptSHA256 = p.Script, p.ScriptName, hex.EncodeToString(sum[:])
		}
		h.Programs[name] = t
	}
	return h.Handler()
}
