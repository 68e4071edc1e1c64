package broker_test

import (
	"testing"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/pubsub/gochannel"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/infra/broker"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestASourceWaitsForATypeThatIsHeldBack(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	ran := takeNumbers(rig)
	resume := rig.Pause(domain.PausedQueue, "old")
	earlier := rig.Submit(systemtest.Job("number", "1", "old"))

	rig.Options.Types[0].Queue = func(processors.Payload) (string, error) { return "new", nil }
	pubSub := gochannel.NewGoChannel(gochannel.Config{Persistent: true}, nil)
	require.NoError(t, pubSub.Publish("orders", message.NewMessage("a", []byte("2"))))
	rig.Options.Bridges = []bridge.Bridge{broker.Source{Name: "shop", Subscriber: pubSub, Topic: "orders", Type: "number"}}
	rig.Start(app.NodeOptions{Name: "a", Lease: systemtest.Timeout})
	assert.Contains(t, awaitHealth(rig, "shop", channels.Failing).LastError, earlier[0].String())
	resume()
	ran.await(1, 2)
}
