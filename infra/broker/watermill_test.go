//go:build unix

package broker_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/pubsub/gochannel"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/infra/broker"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// numbers is the payloads that the job type "number" has seen.
type numbers struct {
	rig  *systemtest.Rig
	mu   sync.Mutex
	seen []int
	ids  map[uuid.UUID]bool
}

func takeNumbers(rig *systemtest.Rig) *numbers {
	n := &numbers{rig: rig, ids: map[uuid.UUID]bool{}}
	rig.Options.Types = append(rig.Options.Types, processors.Type{Name: "number", Processor: processors.JSON(
		func(_ context.Context, job *processors.Job, number int) error {
			n.mu.Lock()
			defer n.mu.Unlock()
			if !n.ids[job.ID] { // a job may run again after its node's death; a second job is the fault
				n.ids[job.ID], n.seen = true, append(n.seen, number)
			}
			job.SetResult("text/plain", []byte("confidential"))
			return nil
		})})
	return n
}

func (n *numbers) await(want ...int) {
	n.rig.T.Helper()
	n.rig.Eventually(func(t *assert.CollectT) {
		n.mu.Lock()
		defer n.mu.Unlock()
		assert.Equal(t, want, n.seen)
	})
}

func awaitHealth(rig *systemtest.Rig, name string, health channels.Health) (status channels.Status) {
	rig.T.Helper()
	client := rig.Client()
	rig.Eventually(func(t *assert.CollectT) {
		all, err := client.Channels.List(rig.T.Context())
		require.NoError(t, err)
		i := slices.IndexFunc(all, func(s channels.Status) bool { return s.Name == name && s.Health == health })
		require.GreaterOrEqual(t, i, 0, "%v", all)
		status = all[i]
	})
	return status
}

func eventOf(t *testing.T, body []byte) (event broker.Event) {
	require.NoError(t, json.Unmarshal(body, &event))
	return event
}

func TestAnySubscriberIsASource(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		ran := takeNumbers(rig)
		pubSub := gochannel.NewGoChannel(gochannel.Config{BlockPublishUntilSubscriberAck: true}, nil)
		rig.Options.Bridges = []bridge.Bridge{broker.Source{Name: "shop", Subscriber: pubSub, Topic: "orders", Type: "number", Queues: []string{"q"}}}
		rig.Start(app.NodeOptions{Name: "a", Lease: systemtest.Timeout})
		awaitHealth(rig, "shop", channels.Healthy)
		for _, m := range [][2]string{{"a", "1"}, {"b", "{"}, {"a", "1"}, {"c", "2"}} {
			require.NoError(t, pubSub.Publish("orders", message.NewMessage(m[0], []byte(m[1]))))
		}
		ran.await(1, 2)
		kept, err := rig.Client().Refused.List(t.Context(), nil, 0, 10)
		require.NoError(t, err)
		require.Len(t, kept, 1)
		assert.Contains(t, kept[0].Reason, "not the JSON")
	})
}

func TestASourceGivesItsJobsItsPriority(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	ran := takeNumbers(rig)
	pubSub := gochannel.NewGoChannel(gochannel.Config{Persistent: true}, nil)
	rig.Options.Bridges = []bridge.Bridge{
		broker.Source{Name: "shop", Subscriber: pubSub, Topic: "orders", Type: "number", Priority: domain.LowPriority},
	}
	rig.Start(app.NodeOptions{Name: "a", Lease: systemtest.Timeout})
	require.NoError(t, pubSub.Publish("orders", message.NewMessage("a", []byte("1"))))
	ran.await(1)
	rig.Eventually(func(c *assert.CollectT) {
		var priority string
		require.NoError(c, rig.DB.QueryRow(t.Context(), `SELECT priority FROM jobledger.jobs WHERE type = 'number'`).Scan(&priority))
		assert.Equal(c, "low", priority)
	})
}

func TestMessagesShareAQueueUnlessTheSourceIsUnorderedAndOldIdsStillCount(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	ran := takeNumbers(rig)
	pubSub := gochannel.NewGoChannel(gochannel.Config{BlockPublishUntilSubscriberAck: true}, nil)
	rig.Options.Bridges = []bridge.Bridge{
		broker.Source{Name: "shop", Subscriber: pubSub, Topic: "orders", Type: "number"},
		broker.Source{Name: "loose", Subscriber: pubSub, Topic: "others", Type: "number", Unordered: true},
	}
	// The first release made a message's key its queue.
	old := systemtest.Job("number", "1", "source:shop:a")
	old.Key = "source:shop:a"
	rig.Submit(old)
	_, err := rig.DB.Exec(t.Context(), `UPDATE jobledger.queue_renaming SET at = clock_timestamp()`)
	require.NoError(t, err)
	rig.Start(app.NodeOptions{Name: "a", Lease: systemtest.Timeout})
	awaitHealth(rig, "shop", channels.Healthy)
	awaitHealth(rig, "loose", channels.Healthy)
	ran.await(1)
	for _, m := range [][2]string{{"a", "1"}, {"b", "2"}, {"c", "3"}} {
		require.NoError(t, pubSub.Publish("orders", message.NewMessage(m[0], []byte(m[1]))))
	}
	ran.await(1, 2, 3)
	require.NoError(t, pubSub.Publish("others", message.NewMessage("d", []byte("4"))))
	ran.await(1, 2, 3, 4)
	created := func(queue string) (count int) {
		for commit, err := range ledger.Stream(t.Context(), rig.Client().Log, domain.QueueStream(queue), 0) {
			require.NoError(t, err)
			if _, is := commit.Events[0].Fact.(*domain.JobCreated); is {
				count++
			}
		}
		return count
	}
	assert.Equal(t, 2, created("source:shop"))
	assert.Zero(t, created("source:loose"))
}

// recorder is a Publisher that can be away.
type recorder struct {
	mu     sync.Mutex
	away   bool
	bodies [][]byte
}

func (r *recorder) Close() error { return nil }

func (r *recorder) setAway(away bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.away = away
}

func (r *recorder) Publish(_ string, messages ...*message.Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.away {
		return errors.New("the broker is away")
	}
	for _, msg := range messages {
		r.bodies = append(r.bodies, msg.Payload)
	}
	return nil
}

func TestARelayGoesOnFromItsCheckpointAndARebuildPublishesNothing(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		takeNumbers(rig)
		out := new(recorder)
		rig.Options.Bridges = []bridge.Bridge{broker.Relay{Name: "feed", Publisher: out, Topic: "t", Events: []string{"JobSucceeded"}, QueuePrefix: "mes:"}}
		limits := rig.Client().RetentionOptions().Limits
		limit := limits[slices.IndexFunc(limits, func(c housekeeping.Cursor) bool { return c.Name == "the slowest relay to a broker" })]
		var ids []uuid.UUID
		run := func() *query.Job {
			both := rig.Submit(systemtest.Job("number", "1", "mes:1"), systemtest.Job("number", "1", "other"))
			ids = append(ids, both[0])
			return rig.Await(domain.Succeeded, both...)[0]
		}
		awaitRelayed := func() {
			head, err := rig.Client().Log.Head(t.Context())
			require.NoError(t, err)
			rig.Eventually(func(c *assert.CollectT) {
				at, err := limit.Position(t.Context())
				require.NoError(c, err)
				assert.GreaterOrEqual(c, at, head)
			})
		}
		first := rig.Start(app.NodeOptions{Name: "a"})
		run()
		awaitRelayed()

		out.setAway(true)
		held := run()
		awaitHealth(rig, "feed", channels.Failing)
		at, err := limit.Position(t.Context())
		require.NoError(t, err)
		for commit, err := range ledger.Stream(t.Context(), rig.Client().Log, held.Stream(), at) {
			require.NoError(t, err)
			at = commit.Position
		}
		unsent, err := limit.Position(t.Context())
		require.NoError(t, err)
		require.Less(t, unsent, at, "a purge must stay below what is unsent")
		first.Stop()
		out.setAway(false)
		rig.Start(app.NodeOptions{Name: "b"})
		require.NoError(t, rig.Client().Projections.Rebuild(t.Context(), query.JobsProjection))
		rig.Eventually(func(c *assert.CollectT) {
			var rebuilding bool
			require.NoError(c, rig.DB.QueryRow(t.Context(), `SELECT EXISTS (SELECT FROM jobledger.generations WHERE stage = 'building')`).Scan(&rebuilding))
			assert.False(c, rebuilding)
		})
		run()
		awaitRelayed()

		out.mu.Lock()
		defer out.mu.Unlock()
		var relayed []uuid.UUID
		for _, body := range out.bodies {
			relayed = append(relayed, eventOf(t, body).Job)
			assert.NotContains(t, string(body), "confidential")
		}
		assert.Equal(t, ids, relayed)
	})
}

func TestTheLedgerIsASubscriber(t *testing.T) {
	t.Parallel()
	events := &broker.Ledger{Name: "mail", FromStart: true}
	client, err := jobledger.Open(t.Context(), jobledger.Options{
		DatabaseURL: systemtest.New(t).Options.URL, Types: []processors.Type{{Name: "t"}}, Bridges: []jobledger.Bridge{events},
	})
	require.NoError(t, err)
	defer client.Close()
	defer events.Close()
	_, err = events.Subscribe(t.Context(), "JobCreated, Created")
	require.ErrorContains(t, err, `no event type "Created"`)
	submit := func(queue string) {
		_, err := client.Submit(t.Context(), jobledger.Job{Type: "t", Queues: []string{queue}})
		require.NoError(t, err)
	}
	next := func(messages <-chan *message.Message, queue string) *message.Message {
		select {
		case msg := <-messages:
			require.Equal(t, queue, eventOf(t, msg.Payload).Queue)
			return msg
		case <-time.After(systemtest.Timeout):
			require.FailNow(t, "no message came")
			return nil
		}
	}

	submit("one")
	ctx, unsubscribe := context.WithCancel(t.Context())
	defer unsubscribe()
	messages, err := events.Subscribe(ctx, "JobCreated")
	require.NoError(t, err)
	refused := next(messages, "one")
	submit("two")
	refused.Nack()
	again := next(messages, "one")
	require.Equal(t, refused.UUID, again.UUID)
	again.Ack()
	next(messages, "two")
	unsubscribe()
	_, open := <-messages
	require.False(t, open)

	messages, err = events.Subscribe(t.Context(), "JobCreated")
	require.NoError(t, err)
	next(messages, "two").Ack()
}
