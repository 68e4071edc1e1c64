package alerts_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/engine/alerts"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/projections/query/waiting"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// After a database outage the hanging jobs start anew, so the first look misses the stall that they cause.
func TestTimeWithoutALookIsNoRecovery(t *testing.T) {
	t.Parallel()
	const stalledFor = 50 * time.Millisecond
	rig := systemtest.New(t)
	system := rig.Client()
	rig.Start(app.NodeOptions{Name: "a", Lease: 10 * time.Second})
	var messages atomic.Int32
	hook := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { messages.Add(1) }))
	defer hook.Close()

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	looks := 0
	duty := alerts.Watch{
		Pool: system.DB.Pool(), Reads: system.Reads, Channels: system.AllChannels, Logger: system.Logger,
		Webhook: alerts.Webhook{URL: hook.URL, Client: hook.Client(), StalledFor: stalledFor, Every: time.Millisecond},
		Stalls: func(context.Context) ([]waiting.Group, error) {
			looks++
			switch looks {
			case 2:
				time.Sleep(2 * stalledFor)
				return nil, errors.New("the database is away")
			case 3:
				return nil, nil
			case 6:
				stop()
			}
			return []waiting.Group{{Cause: "the workers stand still", Queues: 1, Since: time.Now().Add(-time.Hour)}}, nil
		},
	}
	require.ErrorIs(t, duty.Run(ctx, "run"), context.Canceled)
	assert.EqualValues(t, 1, messages.Load(), "the alert fires once and stays open")
}

// A channel may have recovered and failed again while another node led.
func TestANewTermGoesByTheChannelsOwnTimeOfFailure(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	system := rig.Client()
	rig.Start(app.NodeOptions{Name: "a", Lease: 10 * time.Second})
	var messages atomic.Int32
	hook := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { messages.Add(1) }))
	defer hook.Close()

	duty := alerts.Watch{
		Pool: system.DB.Pool(), Reads: system.Reads, Logger: system.Logger,
		Webhook: alerts.Webhook{URL: hook.URL, Client: hook.Client(), Every: time.Millisecond},
		Stalls:  func(context.Context) ([]waiting.Group, error) { return nil, nil },
	}
	// term leads for one whole look, beside a channel that has failed for a time.
	term := func(stalledFor, failedFor time.Duration) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		looks := 0
		duty.StalledFor = stalledFor
		duty.Channels = func(context.Context) ([]channels.Status, error) {
			looks++
			if looks > 1 {
				stop()
			}
			state := channels.State{Health: channels.Failing, LastErrorAt: time.Now().Add(-failedFor)}
			return []channels.Status{{Info: channels.Info{Name: "in", Kind: "ftp"}, State: state}}, nil
		}
		require.ErrorIs(t, duty.Run(ctx, "run"), context.Canceled)
	}
	term(3*time.Hour, 2*time.Hour)
	term(time.Hour, time.Minute)
	assert.Zero(t, messages.Load(), "it has failed for only a minute")
	term(time.Hour, 2*time.Hour)
	assert.EqualValues(t, 1, messages.Load())
}
