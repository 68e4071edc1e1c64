//go:build unix

package broker_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/infra/broker"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/nettest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestWithRabbitMQ4(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	s := startServer4(t)
	t.Run("types of queue", s.testQueueTypes)
	t.Run("messages become jobs in order and once, or dead letters", s.testInbound)
	t.Run("a message that reaches no queue fails its job", s.testRejections)
}

func (s *server) testQueueTypes(t *testing.T) {
	longtest.Mark(t)
	tests := map[string]func(*testing.T){
		"a stream is refused with the remedy":           s.testStream,
		"a message that is held back outlasts its link": s.testHeldBack,
	}
	for _, queue := range []string{"classic", "classic-single", "quorum", "quorum-single"} {
		tests["a node freezes before it acknowledges/"+queue] = func(t *testing.T) { s.testFrozenLeader(t, queue) }
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// behindProxy returns the broker by a link that can be broken.
func (s *server) behindProxy(t *testing.T) (*broker.RabbitMQ, *nettest.Proxy) {
	_, address, _ := strings.Cut(strings.TrimSuffix(s.URL, "/"), "@")
	proxy := nettest.NewProxy(t, "tcp", address)
	return connect(t, strings.Replace(s.URL, address, proxy.Addr(), 1), ""), proxy
}

// freezing stops for good once its first append is durable.
type freezing struct {
	ledger.Log
	appended chan struct{}
}

func (l freezing) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	if _, err := l.Log.Append(ctx, entries); err != nil {
		return nil, err
	}
	close(l.appended)
	<-ctx.Done()
	return nil, ctx.Err()
}

func (s *server) testFrozenLeader(t *testing.T, queue string) {
	rig := systemtest.New(t)
	ran := takeNumbers(rig)
	rabbit, proxy := s.behindProxy(t)
	source := broker.Source{Name: "shop", Subscriber: rabbit, Topic: queue, Type: "number"}
	appended := make(chan struct{})
	rig.Options.Bridges = []bridge.Bridge{source}
	rig.Options.OnOpen = []func(*app.System){func(s *app.System) { s.Dependencies.Log = freezing{s.Dependencies.Log, appended} }}
	var orders []amqp.Publishing
	var numbers []int
	for n := range 22 {
		orders, numbers = append(orders, order(fmt.Sprint(n), n)), append(numbers, n)
	}
	s.send(t, queue, orders...)
	doomed := rig.Start(app.NodeOptions{Name: "a"})
	<-appended
	ran.await(0)

	source.Subscriber = connect(t, s.URL, "")
	rig.Options.Bridges, rig.Options.OnOpen = []bridge.Bridge{source}, nil
	rig.Client()
	proxy.Freeze()
	doomed.Cut()
	rig.Start(app.NodeOptions{Name: "b"})
	// The successor takes nothing while the broker still counts on the dead node.
	rig.Eventually(func(c *assert.CollectT) {
		channels, err := rig.Client().Channels.List(t.Context())
		require.NoError(c, err)
		assert.Contains(c, fmt.Sprint(channels), "exclusive use")
	})
	proxy.Refuse()
	ran.await(numbers...)
	assert.Equal(t, "b", awaitHealth(rig, "shop", channels.Healthy).Node)
}

func (s *server) testStream(t *testing.T) {
	s.send(t, "stream", order("a", 1))
	_, err := connect(t, s.URL, "").Subscribe(t.Context(), "stream")
	require.ErrorContains(t, err, "Bind a quorum or classic queue")
}

// holding refuses submissions for now, until it is released.
type holding struct {
	ledger.Log
	released *atomic.Bool
}

func (l holding) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	if !l.released.Load() {
		return nil, &commands.Error{Code: commands.Unavailable, Err: errors.New("new work is held back")}
	}
	return l.Log.Append(ctx, entries)
}

// testHeldBack sends messages without ids, the first of which is halfway to the queue's delivery limit.
func (s *server) testHeldBack(t *testing.T) {
	s.send(t, "returned", order("", 1))
	for range 10 {
		ch := s.channel(t)
		deliveries, err := ch.Consume("returned", "", false, false, false, false, nil)
		require.NoError(t, err)
		<-deliveries
		require.NoError(t, ch.Close())
	}
	s.send(t, "returned", order("", 1), order("", 2))

	rig := systemtest.New(t)
	ran := takeNumbers(rig)
	rabbit, proxy := s.behindProxy(t)
	var released atomic.Bool
	rig.Options.Bridges = []bridge.Bridge{broker.Source{Name: "shop", Subscriber: rabbit, Topic: "returned", Type: "number"}}
	rig.Options.OnOpen = []func(*app.System){func(s *app.System) { s.Dependencies.Log = holding{s.Dependencies.Log, &released} }}
	rig.Start(app.NodeOptions{Name: "a", Lease: systemtest.Timeout})
	rig.Eventually(func(c *assert.CollectT) {
		kept, err := rig.Client().Refused.List(t.Context(), nil, 0, 10)
		require.NoError(c, err)
		require.Len(c, kept, 1)
		assert.Contains(c, kept[0].Reason, "the broker may drop it")
	})
	assert.Contains(t, awaitHealth(rig, "shop", channels.Failing).LastError, "held back")

	proxy.Refuse()
	ch := s.channel(t)
	rig.Eventually(func(c *assert.CollectT) {
		state, err := ch.QueueDeclarePassive("returned", true, false, false, false, nil)
		require.NoError(c, err)
		assert.Zero(c, state.Consumers)
	})
	proxy.Restore()
	released.Store(true)
	ran.await(1, 1, 2)
}
