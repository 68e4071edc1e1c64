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
			switch looks++; looks {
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
