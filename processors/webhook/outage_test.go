package webhook_test

import (
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/webhook"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestJobsWaitInOrderThroughAnOutageThatOutlastsTheirAttempts(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		var mu sync.Mutex
		turnedAway, got := 0, map[string][]string{}
		server := serve(t, func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			turnedAway++
			if turnedAway <= 6 {
				w.WriteHeader(http.StatusServiceUnavailable)
				return
			}
			body, _ := io.ReadAll(r.Body)
			queue := r.Header.Get("Jobledger-Queue")
			got[queue] = append(got[queue], string(body))
		})
		p, err := webhook.New(webhook.Options{URL: server.URL})
		require.NoError(t, err)
		rig.Handle("to-mes", p.Process, func(t *processors.Type) { t.Attempts = 1 })
		var ids []uuid.UUID
		var want []string
		for i := range 5 {
			want = append(want, strconv.Itoa(i))
			ids = slices.Concat(ids, rig.Submit(systemtest.Job("to-mes", want[i], "a"), systemtest.Job("to-mes", want[i], "b")))
		}
		rig.StartCluster("one")
		rig.Await(domain.Succeeded, ids...)
		mu.Lock()
		defer mu.Unlock()
		assert.Equal(t, map[string][]string{"a": want, "b": want}, got)
	})
}
