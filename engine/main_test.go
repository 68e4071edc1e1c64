package engine_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var job = systemtest.Job

// diary notes the payloads that a processor has seen.
type diary struct {
	mu   sync.Mutex
	seen []string
}

// note gives how often the job's payload has now been seen.
func (d *diary) note(job *processors.Job) (times int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.seen = append(d.seen, string(job.Payload.Data))
	for _, payload := range d.seen {
		if payload == string(job.Payload.Data) {
			times++
		}
	}
	return times
}

func (d *diary) entries() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.seen)
}

func succeed(context.Context, *processors.Job) error { return nil }

// numbered gives jobs 1 to each in every one of some queues.
func numbered(jobType string, queues, each int) (jobs []intake.Submission) {
	for i := range queues * each {
		jobs = append(jobs, job(jobType, strconv.Itoa(i/queues+1), fmt.Sprint("q", i%queues)))
	}
	return jobs
}

// withEffects makes the table that effect writes to.
func withEffects(t *testing.T, rig *systemtest.Rig) {
	_, err := rig.DB.Exec(t.Context(), `CREATE TABLE effects (n serial, queue text, payload text, UNIQUE (queue, payload) DEFERRABLE)`)
	require.NoError(t, err)
}

func effect(ctx context.Context, job *processors.Job) error {
	tx, err := job.Tx(ctx)
	if err == nil {
		_, err = tx.Exec(ctx, `INSERT INTO effects (queue, payload) VALUES ($1, $2)`, job.Queue, string(job.Payload.Data))
	}
	return err
}

// requireEffectsInOrder checks that jobs made by numbered took effect once each, in order.
func requireEffectsInOrder(t *testing.T, rig *systemtest.Rig, jobs int) {
	var count, misplaced int
	require.NoError(t, rig.DB.QueryRow(t.Context(), `
		SELECT count(*), count(*) FILTER (WHERE payload <> place::text)
		FROM (SELECT payload, row_number() OVER (PARTITION BY queue ORDER BY n) AS place FROM effects) e`).Scan(&count, &misplaced))
	require.Equal(t, jobs, count)
	require.Zero(t, misplaced)
}

// queueOn finds a queue that a node owns.
func queueOn(t *testing.T, rig *systemtest.Rig, node string) string {
	cluster := rig.Cluster()
	for i := range 1000 {
		if owner := ownerOf(cluster.Members, domain.QueueSlot(fmt.Sprint("q", i))); owner.Node == node {
			return fmt.Sprint("q", i)
		}
	}
	t.Fatalf("node %s owns no queue", node)
	return ""
}

// ownerOf returns the member that owns a slot, or the zero member.
func ownerOf(members []domain.Member, slot domain.Slot) domain.Member {
	for _, m := range members {
		if slices.Contains(m.Slots, slot) {
			return m
		}
	}
	return domain.Member{}
}
