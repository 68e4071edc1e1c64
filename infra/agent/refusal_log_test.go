//go:build unix

package agent_test

import (
	"context"
	"fmt"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestTheLogNamesWhatTheClusterRefusedAndDoesNotQuoteIt(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	rig.Handle("ruled", func(context.Context, *processors.Job) error { return nil })
	rig.Options.Types[0].Queue = func(p processors.Payload) (string, error) { return "", fmt.Errorf("no queue in %s", p.Data) }
	p := newPlant(t, rig)
	var said syncLog
	p.opts.Logger = slog.New(slog.NewTextHandler(&said, nil))
	a, _ := p.start()
	spooled, err := a.Intake().Submit(t.Context(), systemtest.Operator, []intake.Submission{job("ruled", "salary")})
	require.NoError(t, err)

	assert.Contains(t, p.awaitRefused(1)[0].Reason, "salary")
	rig.Eventually(func(t *assert.CollectT) { assert.Contains(t, said.String(), spooled.Jobs[0].ID.String()) })
	assert.NotContains(t, said.String(), "salary")
}
