//go:build unix

package clustertest_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/tests/clustertest"
)

func TestSilenceIsAnnouncedOnceThroughARestartAndResolvedByAJob(t *testing.T) {
	t.Parallel()
	alerts := make(chan string, 100)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		alerts <- string(body)
	}))
	t.Cleanup(hook.Close)
	next := func() gjson.Result {
		select {
		case alert := <-alerts:
			return gjson.Parse(alert)
		case <-time.After(time.Minute):
			require.FailNow(t, "no alert has come")
			return gjson.Result{}
		}
	}
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: fmt.Sprintf(`
alerts: {url: %q, stalled_for: 1h, every: 1h}
job_types:
  orders: {processor: exec, command: ["true"], expect: {every: 3s}}
  yearly: {processor: exec, command: ["true"], expect: {cron: "0 10 29 2 *", zone: Europe/Rome}}`, hook.URL)})
	metrics := func() string {
		response, err := http.Get(c.Nodes[0].URL + "/metrics")
		require.NoError(t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return string(text)
	}

	firing := next()
	assert.Equal(t, `["firing","messages_missing","orders"]`, firing.Get("[status,kind,cause]").Raw)
	assert.Contains(t, metrics(), "\n"+`jobledger_expectation_missed{type="orders"} 1`+"\n"+`jobledger_expectation_missed{type="yearly"} 0`+"\n")
	assert.Contains(t, c.CLI("status").OK(t), `Warning: a job of the type "orders" was expected by `)

	c.Nodes[0].Restart()
	assert.Equal(t, firing.Get("since").Str, gjson.Get(c.CLI("status", "--json").OK(t), "expectations.0.missedSince").Str)
	// Jobs keep coming until then, since the successor may take over more than a period after the first.
	orders, resolved := clustertest.File(t, "orders", "x"), firing
	clustertest.Await(t, "another alert", func() bool {
		c.CLI("submit", "orders", orders).OK(t)
		if len(alerts) > 0 {
			resolved = next()
		}
		return resolved.Raw != firing.Raw // the node may have died between sending and recording that
	})
	assert.Equal(t, "resolved", resolved.Get("status").Str)
	assert.Equal(t, firing.Get("id").Str, resolved.Get("id").Str)
	assert.Contains(t, metrics(), `jobledger_expectation_last_arrival_timestamp_seconds{type="orders"} `)
	assert.NotEqual(t, firing.Get("id").Str, next().Get("id").Str, "the next silence is another alert")
}
