package webhook_test

import (
	"io"
	"net/http"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors/webhook"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestWhileOthersGetThroughA502UsesAttemptsAndA429Or503DoesNot(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		status, _ := strconv.Atoi(string(body))
		w.WriteHeader(status)
	})
	p, err := webhook.New(webhook.Options{URL: server.URL})
	require.NoError(t, err)
	rig.Handle("t", p.Process)
	rig.StartCluster("a")
	ids := rig.Submit(systemtest.Job("t", "502", "crashes"), systemtest.Job("t", "429", "throttled"), systemtest.Job("t", "503", "shed"))
	failures := func(queue string, i int) (counted, uncounted int) {
		for _, e := range rig.Events(domain.QueueStream(queue), ids[i]) {
			if failed, ok := e.Fact.(*domain.JobFailed); ok && failed.Unavailable {
				uncounted++
			} else if ok {
				counted++
			}
		}
		return counted, uncounted
	}
	rig.Eventually(func(t *assert.CollectT) {
		rig.Await(domain.Succeeded, rig.Submit(systemtest.Job("t", "200", "healthy"))...)
		counted, _ := failures("crashes", 0)
		assert.Equal(t, 2, counted)
	})
	assert.Contains(t, rig.Await(domain.Failed, ids[0])[0].Error, "502")
	for i, queue := range []string{"throttled", "shed"} {
		counted, uncounted := failures(queue, i+1)
		assert.Zero(t, counted)
		assert.Positive(t, uncounted)
	}
}
