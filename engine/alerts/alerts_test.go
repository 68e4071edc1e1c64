package alerts_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/engine/alerts"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query/waiting"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// watched is a system whose alerts go to a webhook.
type watched struct {
	*systemtest.Rig
	duty   engine.Duty
	away   atomic.Bool
	tries  atomic.Int32
	rounds atomic.Int32

	mu       sync.Mutex
	messages []string
}

// worn is the summary of the press's errors, whose whole texts quote the payload.
const worn = "<!all> a die is worn"

func watch(rig *systemtest.Rig, waitingFor time.Duration) *watched {
	rig.Handle("press", func(_ context.Context, job *processors.Job) error {
		if len(job.Payload.Data) == 0 {
			return nil
		}
		return processors.Permanent(processors.WithSummary(errors.New(string(job.Payload.Data)), worn))
	})
	w, system := &watched{Rig: rig}, rig.Client()
	hook := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, r *http.Request) {
		if w.tries.Add(1); w.away.Load() {
			answer.WriteHeader(http.StatusBadGateway)
			return
		}
		body, _ := io.ReadAll(r.Body)
		w.mu.Lock()
		defer w.mu.Unlock()
		w.messages = append(w.messages, string(body))
	}))
	rig.T.Cleanup(hook.Close)
	duty := alerts.Watch{
		Pool: system.DB.Pool(), Reads: system.Reads, Channels: system.AllChannels, Logger: system.Logger,
		Stalls: func(ctx context.Context) ([]waiting.Group, error) {
			w.rounds.Add(1)
			if waitingFor > 0 { // such a test is about the waits alone
				return nil, nil
			}
			return system.Waiting.Stalls(ctx)
		},
		Webhook: alerts.Webhook{URL: hook.URL, Client: hook.Client(), WaitingFor: waitingFor, Every: 30 * time.Millisecond},
	}
	w.duty = engine.Duty{Name: "alerts", Run: func(ctx context.Context, term engine.Term) error { return duty.Run(ctx, term.Run) }}
	return w
}

func (w *watched) start(name string) *systemtest.Node {
	return w.Start(app.NodeOptions{Name: name, Lease: 10 * time.Second, Duties: []engine.Duty{w.duty}})
}

// expect lets a few rounds pass, and requires that exactly these messages have come.
func (w *watched) expect(want ...string) (messages []string) {
	w.T.Helper()
	from := w.rounds.Load()
	w.Eventually(func(t *assert.CollectT) {
		require.Greater(t, w.rounds.Load(), from+3)
		w.mu.Lock()
		defer w.mu.Unlock()
		var got []string
		messages = slices.Clone(w.messages)
		for _, m := range messages {
			got = append(got, gjson.Get(m, "status").Str+" "+gjson.Get(m, "cause").Str)
		}
		assert.Equal(t, want, got)
	})
	return messages
}

func TestACauseIsAnnouncedOnceThroughFailoversAndRebuildsAndAgainOnRecovery(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		w := watch(rig, 0)
		unwatched := w.StartCluster("unwatched")[0] // until it owns its slots, the jobs stall for that cause
		w.away.Store(true)
		ids := w.Submit(systemtest.Job("press", "<!all> die 17 is worn", "a"), systemtest.Job("press", "<!all> die 18 is worn", "b"))
		w.Await(domain.Failed, ids...)
		unwatched.Stop()
		first := w.start("a")
		w.Eventually(func(t *assert.CollectT) { assert.Greater(t, w.tries.Load(), int32(1)) })
		first.Stop()
		w.away.Store(false)
		second := w.start("b")
		w.expect("firing " + worn)

		second.Stop()
		w.start("c")
		require.NoError(t, w.Client().Projections.Rebuild(t.Context(), "jobs"))
		w.Eventually(func(c *assert.CollectT) {
			all, err := w.Client().Reads.Projections(t.Context())
			require.NoError(c, err)
			assert.Equal(c, 2, all[0].Generation)
		})
		w.Order((*commands.Commands).Archive, ids[0])
		w.expect("firing " + worn)
		w.Order((*commands.Commands).Archive, ids[1])
		messages := w.expect("firing "+worn, "resolved "+worn)
		assert.Equal(t, gjson.Get(messages[0], "id").Str, gjson.Get(messages[1], "id").Str)
		assert.Equal(t, "Jobledger: no queue is stalled any more by: ‹!all› a die is worn", gjson.Get(messages[1], "text").Str)
	})
}

func TestAJobThatIsDueAndWaitsIsAnnouncedButNotADelayedOne(t *testing.T) {
	t.Parallel()
	w := watch(systemtest.New(t), 50*time.Millisecond)
	w.start("a")
	delayed := systemtest.Job("press", "", "later")
	delayed.RunAt = time.Now().Add(time.Hour)
	w.Submit(delayed)
	w.expect()
	resume := w.Pause(domain.PausedQueue, "q")
	w.Submit(systemtest.Job("press", "", "q"))
	assert.Equal(t, `["jobs_waiting",1]`, gjson.Get(w.expect("firing press")[0], "[kind,waiting]").Raw)
	resume()
	w.expect("firing press", "resolved press")
}
