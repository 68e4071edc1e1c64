//go:build unix

package broker_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/infra/broker"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/publish"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// One server serves all, since it takes seconds to boot.
func TestWithRabbitMQ(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	t.Run("side by side", func(t *testing.T) {
		for name, test := range map[string]func(*testing.T){
			"messages become jobs in order and once, or dead letters": s.testInbound,
			"types of queue": s.testQueueTypes,
			"a message that reaches no queue fails its job": s.testRejections,
			"processes with a configuration file":           s.testConfiguration,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(t)
			})
		}
	})
	t.Run("a restart of the broker loses nothing", s.testRestart)
}

func connect(t *testing.T, url, exchange string) *broker.RabbitMQ {
	rabbit, err := broker.NewRabbitMQ(broker.RabbitMQOptions{URL: url, Exchange: exchange})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, rabbit.Close()) })
	return rabbit
}

func publishing(t *testing.T, name string, rabbit *broker.RabbitMQ, topic string) processors.Type {
	processor, err := publish.New(publish.Options{Publisher: rabbit, Topic: topic})
	require.NoError(t, err)
	return processors.Type{Name: name, Processor: processor, Attempts: 1, Backoff: 20 * time.Millisecond, MaxBackoff: 200 * time.Millisecond}
}

func order(id string, n int) amqp.Publishing {
	return amqp.Publishing{MessageId: id, ContentType: "application/json", Body: fmt.Append(nil, n)}
}

func (s *server) testInbound(t *testing.T) {
	rig, rabbit := systemtest.New(t), connect(t, s.URL, "")
	ran := takeNumbers(rig)
	rig.Options.Bridges = []bridge.Bridge{broker.Source{Name: "shop", Subscriber: rabbit, Topic: "in", Type: "number", Queues: []string{"q"}, DeadLetters: rabbit}}
	odd := order(strings.Repeat("\xff\n", 100), 3)
	odd.Headers = amqp.Table{"count": int32(1), "nested": amqp.Table{"a": true}, "none": nil}
	fromWatermill := amqp.Publishing{Headers: amqp.Table{"_watermill_message_uuid": "w"}, Body: []byte("2")}
	unreadable := amqp.Publishing{MessageId: "bad", Body: []byte("{"), Headers: amqp.Table{"plant": int16(7), "CC": []any{"nowhere"}}}
	s.send(t, "in", order("a", 1), order("a", 1), fromWatermill, fromWatermill, unreadable, odd, odd, order("a", 9), order("", 4), order("", 4), order("z", 5))
	rig.Start(app.NodeOptions{Name: "a"})
	ran.await(1, 2, 3, 4, 4, 5)

	dead := s.receive(t, "in.dead", 2)
	assert.Equal(t, []any{"bad", "{", "7"}, []any{dead[0].MessageId, string(dead[0].Body), dead[0].Headers["plant"]})
	assert.Contains(t, dead[0].Headers["Jobledger-Reason"], "not the JSON")
	assert.Contains(t, dead[1].Headers["Jobledger-Reason"], "another payload")
	kept, err := rig.Client().Refused.List(t.Context(), nil, 0, 10)
	require.NoError(t, err)
	require.Len(t, kept, 2)
	assert.Equal(t, "the dead letter topic in.dead", kept[0].Original)
	assert.EqualValues(t, 1, kept[0].Times)
	status := awaitHealth(rig, "shop", channels.Healthy)
	assert.NotContains(t, status.Address, "guest")
}

func (s *server) testRejections(t *testing.T) {
	rig := systemtest.New(t)
	rig.Options.Types = []processors.Type{
		publishing(t, "routed", connect(t, s.URL, "amq.direct"), "key"), publishing(t, "misspelt", connect(t, s.URL, "nothing"), "key"),
		publishing(t, "large", connect(t, s.URL, ""), "large"),
	}
	rig.Start(app.NodeOptions{Name: "a"})
	ids := rig.Submit(systemtest.Job("routed", "hello", "q"), systemtest.Job("misspelt", "x"), systemtest.Job("large", strings.Repeat("x", 2<<20)))
	failed := rig.Await(domain.Failed, ids...)
	assert.Contains(t, failed[0].Error, "to no queue")
	assert.Contains(t, failed[1].Error, "no exchange 'nothing'")
	assert.Contains(t, failed[2].Error, "larger than")

	s.receive(t, "bound", 0)
	require.NoError(t, s.channel(t).QueueBind("bound", "key", "amq.direct", false, nil))
	rig.Order((*commands.Commands).Restart, ids[0])
	got := s.receive(t, "bound", 1)[0]
	assert.Equal(t, []any{ids[0].String(), "hello", "text/plain", "q", amqp.Persistent},
		[]any{got.MessageId, string(got.Body), got.ContentType, got.Headers["Jobledger-Queue"], got.DeliveryMode})
}

func (s *server) testRestart(t *testing.T) {
	longtest.Mark(t)
	rig, rabbit := systemtest.New(t), connect(t, s.URL, "")
	ran := takeNumbers(rig)
	rig.Options.Types = append(rig.Options.Types, publishing(t, "out", rabbit, "out"))
	rig.Options.Bridges = []bridge.Bridge{
		broker.Source{Name: "shop", Subscriber: rabbit, Topic: "restart", Type: "number", Queues: []string{"q"}},
		broker.Relay{Name: "feed", Publisher: rabbit, Topic: "events", Events: []string{"JobCreated"}, QueuePrefix: "mes"},
	}
	rig.Start(app.NodeOptions{Name: "a", Lease: systemtest.Timeout})
	ids := rig.Submit(systemtest.Job("out", "before", "mes"))
	rig.Await(domain.Succeeded, ids...)
	var orders []amqp.Publishing
	var numbers []int
	for n := range 100 {
		orders, numbers = append(orders, order(fmt.Sprint(n), n)), append(numbers, n)
	}
	s.send(t, "restart", orders[:99]...)
	awaitHealth(rig, "feed", channels.Healthy)

	s.kill()
	ids = append(ids, rig.Submit(systemtest.Job("out", "during", "mes"), systemtest.Job("out", "behind", "mes"))...)
	rig.Await(domain.Retrying, ids[1])
	awaitHealth(rig, "shop", channels.Failing)
	assert.NotContains(t, awaitHealth(rig, "feed", channels.Failing).LastError, "guest")

	s.Start()
	s.send(t, "restart", orders[99])
	ran.await(numbers...)
	rig.Await(domain.Succeeded, ids...)
	for i, got := range s.receive(t, "out", 3) {
		assert.Equal(t, ids[i].String(), got.MessageId)
	}
	awaitHealth(rig, "feed", channels.Healthy)
	var relayed []uuid.UUID
	for _, got := range s.distinct(t, "events", 3) {
		relayed = append(relayed, eventOf(t, got.Body).Job)
	}
	assert.Equal(t, ids, relayed)
}
