package broker_test

import (
	"context"
	"errors"
	"testing"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/infra/broker"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// bodies is a publisher that passes on what it is given.
type bodies chan string

func (bodies) Close() error { return nil }

func (b bodies) Publish(_ string, messages ...*message.Message) error {
	for _, m := range messages {
		b <- string(m.Payload)
	}
	return nil
}

func TestARelaySendsTheSummaryOfAnError(t *testing.T) {
	t.Parallel()
	rig, out := systemtest.New(t), make(bodies, 100)
	rig.Handle("quote", func(_ context.Context, job *processors.Job) error {
		return processors.Permanent(errors.New(string(job.Payload.Data)))
	})
	rig.Options.Bridges = []bridge.Bridge{broker.Relay{Name: "feed", Publisher: out, Topic: "t", Events: []string{"JobFailed"}, FromStart: true}}
	rig.Start(app.NodeOptions{Name: "a"})
	rig.Submit(systemtest.Job("quote", "confidential", "q"))
	rig.Eventually(func(c *assert.CollectT) { assert.NotEmpty(c, out) })

	body := <-out
	assert.Contains(t, body, `"error":"the processor of quote returned an error"`)
	assert.NotContains(t, body, "confidential")
}
