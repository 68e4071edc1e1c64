//go:build unix

package agent_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var job = systemtest.Job

// The job type "there" notes its payload and echoes it. It fails on "bad", and waits for the file "go" on "slow".
const program = `p=$(cat); echo "$p" >> ran; echo "saw $p"; [ "$p" != bad ] || exit 3; [ "$p" != slow ] || until [ -e go ]; do sleep 0.05; done`

// plant is a cluster with a link to an agent, which can be cut or made to lose replies.
type plant struct {
	*systemtest.Rig
	t          *testing.T
	opts       agent.Options
	down, deaf atomic.Bool
	flaky      atomic.Bool // loses the reply to the first call of each size that carries a part or a submission
	sizes      sync.Map
	lost       atomic.Int64
	caller     auth.Principal
}

func newPlant(t *testing.T, rig *systemtest.Rig) *plant {
	p := &plant{Rig: rig, t: t, caller: auth.Anonymous()}
	rig.Handle("here", func(context.Context, *processors.Job) error { return nil })
	for _, name := range []string{"there", "scripted"} {
		rig.Handle(name, func(context.Context, *processors.Job) error { return errors.New("a node ran it") }, func(t *processors.Type) { t.Agent = "plant" })
	}
	system, routes := rig.Client(), http.NewServeMux()
	routes.Handle(agents.Path+"{call}", agent.NewHub(system.Dependencies, system.Agents, map[string]agents.Program{
		"there": {Command: []string{"sh", "-c", program}}, "scripted": {Script: []byte("#!/bin/sh\necho central\n"), ScriptName: "s.sh"},
	}, system.Logger))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.WithContext(auth.WithPrincipal(r.Context(), p.caller))
		if p.down.Load() {
			panic(http.ErrAbortHandler)
		}
		if p.deaf.Load() || p.losesOnce(r) {
			routes.ServeHTTP(httptest.NewRecorder(), r)
			p.lost.Add(1)
			panic(http.ErrAbortHandler)
		}
		routes.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	p.opts = agent.Options{
		Name: "plant", URL: server.URL, Dir: t.TempDir(), WorkDir: t.TempDir(), Trust: "commands",
		Logger: slog.New(slog.NewTextHandler(t.Output(), nil)),
	}
	return p
}

func (p *plant) losesOnce(r *http.Request) bool {
	if !p.flaky.Load() || strings.HasSuffix(r.URL.Path, "sync") {
		return false
	}
	_, seen := p.sizes.LoadOrStore(r.ContentLength, true)
	return !seen
}

func (p *plant) start() (_ *agent.Agent, stop func()) {
	a, err := agent.Open(p.opts)
	require.NoError(p.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- a.Run(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		assert.NoError(p.t, errors.Join(<-done, a.Close()))
	})
	p.t.Cleanup(stop)
	return a, stop
}

func (p *plant) awaitRan(payloads string) {
	p.Eventually(func(t *assert.CollectT) {
		ran, _ := os.ReadFile(filepath.Join(p.opts.WorkDir, "ran"))
		assert.Equal(t, payloads, strings.Join(strings.Fields(string(ran)), " "))
	})
}

func (p *plant) letGo() {
	require.NoError(p.t, os.WriteFile(filepath.Join(p.opts.WorkDir, "go"), nil, 0o600))
}

// cutWhileSlow gives the agent a slow job and others behind it, and cuts the link once it has them all.
func (p *plant) cutWhileSlow(behind ...string) []uuid.UUID {
	jobs := []intake.Submission{job("there", "slow", "q")}
	for _, payload := range behind {
		jobs = append(jobs, job("there", payload, "q"))
	}
	ids := p.Submit(jobs...)
	p.Await(domain.Running, ids[0])
	p.down.Store(true)
	return ids
}

func (p *plant) log(state domain.State, id uuid.UUID) string {
	content, err := p.Client().Reads.Log(p.t.Context(), p.Await(state, id)[0])
	require.NoError(p.t, err)
	reader, err := content.Open(p.t.Context())
	require.NoError(p.t, err)
	log, err := io.ReadAll(reader)
	require.NoError(p.t, err)
	return string(log)
}
