//go:build unix

package broker_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
)

func TestMain(m *testing.M) { clustertest.Main(m, cli.Options{}) }

// testConfiguration kills the leader's process while messages flow in and out.
func (s *server) testConfiguration(t *testing.T) {
	c := clustertest.Start(t, clustertest.Options{Nodes: 2, Auth: true, Env: []string{"AMQP_URL=" + s.URL}, Config: `
brokers:
  main: {url: "${AMQP_URL}"}
sources:
  shop: {url: "${AMQP_URL}", topic: orders, type: to-mes, queue_header: customer}
job_types:
  to-mes: {processor: publish, broker: main, topic: mes}
relays:
  done: {broker: main, topic: done, events: [JobSucceeded], queue_prefix: "000"}
`})
	const n = 200
	var orders []amqp.Publishing
	var want []string
	for i := range n {
		orders, want = append(orders, order(fmt.Sprint(i), i)), append(want, fmt.Sprint(i))
		orders[i].Headers = amqp.Table{"customer": "000123"}
	}
	leader := c.Orchestrator()
	s.send(t, "orders", orders[:n/2]...)
	leader.Kill()
	s.send(t, "orders", append(orders[n/2-10:], order("nameless", 0))...)
	assert.Contains(t, s.receive(t, "orders.dead", 1)[0].Headers["Jobledger-Reason"], "lacks the header customer")
	clustertest.Await(t, "all jobs", func() bool { return c.Stats()[domain.Succeeded] >= n })
	require.Len(t, c.RequireOrder(c.History("000123")), n)

	var bodies []string
	for _, d := range s.distinct(t, "mes", n) {
		bodies = append(bodies, string(d.Body))
	}
	assert.Equal(t, want, bodies)
	assert.Len(t, s.distinct(t, "done", n), n)
	status := c.CLI("status").OK(t)
	assert.Regexp(t, `shop +amqp`, status)
	assert.Regexp(t, `done +relay`, status)

	file := filepath.Join(t.TempDir(), "jobs.csv")
	c.CLI("export", "jobs", "--type", "to-mes", "--out", file).OK(t)
	exported, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, n, strings.Count(string(exported), `"to-mes","000123",,"SUCCEEDED"`))
}

// distinct waits for n messages with different ids, and leaves out the repeats.
func (s *server) distinct(t *testing.T, queue string, n int) (got []amqp.Delivery) {
	for seen := map[string]bool{}; len(got) < n; {
		more := s.drain(t, queue, 1)
		require.NotEmpty(t, more)
		for _, d := range more {
			if !seen[d.MessageId] {
				seen[d.MessageId], got = true, append(got, d)
			}
		}
	}
	return got
}
