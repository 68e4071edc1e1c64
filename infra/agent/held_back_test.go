//go:build unix

package agent_test

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// syncLog is an agent's log, which a test reads while it is written.
type syncLog struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *syncLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *syncLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func TestTheSpoolWaitsForATypeThatIsHeldBack(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	rig.Handle("ruled", func(context.Context, *processors.Job) error { return nil })
	earlier, err := rig.Open().Intake.Submit(t.Context(), systemtest.Operator, []intake.Submission{job("ruled", "1", "old")})
	require.NoError(t, err)
	rig.Options.Types[0].Queue = func(processors.Payload) (string, error) { return "new", nil }
	p := newPlant(t, rig)
	resume := rig.Pause(domain.PausedQueue, "old")
	rig.StartCluster("a")

	var said syncLog
	p.opts.Logger = slog.New(slog.NewTextHandler(&said, nil))
	a, _ := p.start()
	spooled, err := a.Intake().Submit(t.Context(), systemtest.Operator, []intake.Submission{job("ruled", "2")})
	require.NoError(t, err)
	rig.Eventually(func(t *assert.CollectT) { assert.Contains(t, said.String(), earlier.Jobs[0].ID.String()) })
	resume()

	jobs := rig.Await(domain.Succeeded, earlier.Jobs[0].ID, spooled.Jobs[0].ID)
	assert.Less(t, jobs[0].EndedAt(), jobs[1].Position)
	totals, err := rig.Client().Refused.Totals(t.Context(), nil)
	require.NoError(t, err)
	assert.Zero(t, totals.Waiting)
}
