// Package agent is both ends of the link to a remote site that has no database
// access. The agent dials out to any node.
//
// What an agent has acknowledged is in its spool, and reaches the ledger in order,
// exactly once. It runs the jobs that it was handed in their queues' order, with or
// without a link, and stops a queue at a failure.
package agent

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"net/http"

	"github.com/jobledger/jobledger/infra/agent/internal/hub"
	"github.com/jobledger/jobledger/infra/agent/internal/site"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/internal/agents"
	"github.com/jobledger/jobledger/internal/intake"
)

// Options is an agent's settings: Name, URL and Dir, and optionally Token, Trust,
// Types, WorkDir, Concurrency, SpoolLimit, MaxPayload, Transport and Logger.
type Options = site.Options

// Trust is "own", "commands" or "scripts": how much of what it runs an agent takes from the cluster.
type Trust = site.Trust

// Agent has the methods Intake, which writes to the spool, Run and Close.
type Agent = site.Site

// Open opens an agent's spool.
func Open(opts Options) (*Agent, error) { return site.Open(opts) }

// Pattern is where a node has to mount the handler of NewHub.
const Pattern = wire.Path + "{call}"

// HubOptions is what a node needs to answer agents.
type HubOptions struct {
	Basis    *intake.Basis
	Desk     agents.Desk
	Programs map[string]Program // by job type
	Logger   *slog.Logger
}

// Program is what an agent runs for a job type. Relative paths start where the agent works.
type Program struct {
	Command []string
	Dir     string
	Env     map[string]string
	// Script, if it has a name, is sent to the agent, and its path there is added to Command.
	Script     []byte
	ScriptName string
}

// NewHub gives the route that agents call.
func NewHub(opts HubOptions) http.Handler {
	h := &hub.Hub{Basis: opts.Basis, Desk: opts.Desk, Programs: map[string]wire.Type{}, Logger: cmp.Or(opts.Logger, slog.Default())}
	for name, p := range opts.Programs {
		t := wire.Type{Command: p.Command, Dir: p.Dir, Env: p.Env}
		if sum := sha256.Sum256(p.Script); p.ScriptName != "" {
			t.Script, t.ScriptName, t.ScriptSHA256 = p.Script, p.ScriptName, hex.EncodeToString(sum[:])
		}
		h.Programs[name] = t
	}
	return h.Handler()
}
