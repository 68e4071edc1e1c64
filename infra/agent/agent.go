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
)

// Options is an agent's settings. Name, URL and Dir are required.
type Options = site.Options

// Agent has the methods Intake, which writes to the spool, Observe, Run and Close.
type Agent = site.Site

// Open opens an agent's spool.
func Open(opts Options) (*Agent, error) { return site.Open(opts) }

// NewHub returns a node's end of the link, to be mounted at agents.Path + "{call}". Programs goes by job type.
func NewHub(on *intake.Dependencies, registry agents.Registry, programs map[string]agents.Program, logger *slog.Logger) http.Handler {
	h := &hub.Hub{Dependencies: on, Registry: registry, Programs: map[string]wire.Type{}, Logger: logger}
	for name, p := range programs {
		t := wire.Type{Command: p.Command, Dir: p.Dir, Env: p.Env, Secrets: p.Secrets, Workers: p.Workers}
		if sum := sha256.Sum256(p.Script); p.ScriptName != "" {
			t.Script, t.ScriptName, t.ScriptSHA256 = p.Script, p.ScriptName, hex.EncodeToString(sum[:])
		}
		h.Programs[name] = t
	}
	return h.Handler()
}
