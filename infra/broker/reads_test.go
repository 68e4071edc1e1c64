//go:build unix

package broker_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/infra/broker"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestOnlyARelayThatNamesReadsPublishesThem(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	takeNumbers(rig)
	all, asking := new(recorder), new(recorder)
	rig.Options.Bridges = []bridge.Bridge{
		broker.Relay{Name: "all", Publisher: all, Topic: "t"},
		broker.Relay{Name: "asking", Publisher: asking, Topic: "t", Events: []string{"ContentRead", "JobSucceeded"}},
	}
	rig.Start(app.NodeOptions{Name: "a"})
	ctx, read := rig.Client().Reads.Recorder().Begin(t.Context(), domain.ByGo)
	read.Queue(domain.ReadBundle, "q")
	require.NoError(t, read.Record(ctx))
	rig.Submit(systemtest.Job("number", "1", "q"))

	for out, reads := range map[*recorder]int{all: 0, asking: 1} {
		rig.Eventually(func(c *assert.CollectT) {
			out.mu.Lock()
			defer out.mu.Unlock()
			published := bytes.Join(out.bodies, nil)
			assert.Contains(c, string(published), "JobSucceeded")
			assert.Equal(c, reads, bytes.Count(published, []byte("ContentRead")))
		})
	}
}
