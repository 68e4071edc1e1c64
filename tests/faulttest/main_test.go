//go:build unix

// Package faulttest_test does to a whole installation what has broken other job
// engines, and judges the outcome by the jobs' effects. See docs/contributors/testing.md.
package faulttest_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// journalVariable names the file to which steps also report outside their transactions.
const journalVariable = "FAULTTEST_JOURNAL"

var types = []processors.Type{
	{Name: "step", Processor: step{}, Then: followStep},
	{Name: "relay", Processor: processors.Func(relay)},
	{Name: "mirror", Processor: processors.Func(mirror)},
	{Name: "gated", Processor: processors.Func(gated)},
}

func TestMain(m *testing.M) { clustertest.Main(m, cli.Options{Types: types}) }

// step is a job whose payload is "QUEUE NUMBER". A packet has one on each line.
type step struct{}

func (step) Split(packet processors.Payload) (parts []processors.Part, _ error) {
	for line := range strings.Lines(string(packet.Data)) {
		queue, _, _ := strings.Cut(line, " ")
		parts = append(parts, processors.Part{Queue: queue, Payload: processors.Payload{ContentType: "text/plain", Data: []byte(line)}})
	}
	return parts, nil
}

func (step) Process(ctx context.Context, job *processors.Job) error {
	number := numberOf(job)
	if path := os.Getenv(journalVariable); path != "" {
		journal, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		defer journal.Close()
		if _, err := fmt.Fprintln(journal, job.Queue, number, job.Fence); err != nil {
			return err
		}
	}
	return takeEffect(ctx, job, number)
}

// numberOf is the last word of a payload.
func numberOf(job *processors.Job) int {
	words := strings.Fields(string(job.Payload.Data))
	number, _ := strconv.Atoi(words[len(words)-1]) // requireEffects notices a zero
	return number
}

// gated has the payload "FOLDER NUMBER". It takes effect, leaves the file "held" in
// the folder, and keeps its transaction until "open" is there, whatever its context says.
func gated(ctx context.Context, job *processors.Job) error {
	folder := string(job.Payload.Data[:strings.LastIndex(string(job.Payload.Data), " ")])
	if err := takeEffect(ctx, job, numberOf(job)); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, "held"), nil, 0o600); err != nil {
		return err
	}
	for !exists(filepath.Join(folder, "open")) {
		time.Sleep(5 * time.Millisecond)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// The tables have no constraint, so that a repeat shows instead of failing.
const effectsSQL = `
	CREATE TABLE effects (queue text, number int, job uuid, previous int);
	CREATE INDEX ON effects (queue, number);
	CREATE TABLE mirrored (LIKE effects INCLUDING INDEXES)`

// takeEffect adds a row that also tells which effect of its queue had been committed last.
func takeEffect(ctx context.Context, job *processors.Job, number int) error {
	return addEffect(ctx, job, "effects", number)
}

func addEffect(ctx context.Context, job *processors.Job, table string, number int) error {
	tx, err := job.Tx(ctx)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO `+table+` SELECT $1, $2, $3, coalesce(max(number), 0) FROM `+table+` WHERE queue = $1`, job.Queue, number, job.ID)
	return err
}

// rigOn is a rig on a given database, which it leaves as it is.
func rigOn(t testing.TB, url string) *systemtest.Rig {
	logger := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError}))
	return &systemtest.Rig{T: t, DB: pgtest.Pool(t, url), Options: app.Options{URL: url, Types: types[:len(types):len(types)], Logger: logger}}
}

// newRig is a rig on an empty database, to which it adds the table of effects.
func newRig(t testing.TB, url string) *systemtest.Rig {
	rig := rigOn(t, url)
	execute(rig, effectsSQL)
	return rig
}

func execute(rig *systemtest.Rig, sql string) {
	rig.T.Helper()
	_, err := rig.DB.Exec(rig.T.Context(), sql)
	require.NoError(rig.T, err)
}

func value[T any](rig *systemtest.Rig, sql string, args ...any) (v T) {
	rig.T.Helper()
	require.NoError(rig.T, rig.DB.QueryRow(rig.T.Context(), sql, args...).Scan(&v))
	return v
}

// steps is the jobs of a queue with the numbers from first to last.
func steps(queue string, first, last int) (jobs []intake.Submission) {
	for number := first; number <= last; number++ {
		jobs = append(jobs, systemtest.Job("step", fmt.Sprint(queue, " ", number)))
	}
	return jobs
}

// requireEffects requires that exactly these jobs took effect, each once, and each after the one before it had committed.
// A job that is uuid.Nil must have had none.
func requireEffects(rig *systemtest.Rig, sent map[string][]uuid.UUID) {
	t := rig.T
	t.Helper()
	rows, err := rig.DB.Query(t.Context(), `SELECT queue, number, job, previous FROM effects ORDER BY queue, number`)
	require.NoError(t, err)
	defer rows.Close()
	last := map[string]int{}
	next := func(queue string) int { // the number of the step that is due
		number := last[queue] + 1
		for number <= len(sent[queue]) && sent[queue][number-1] == uuid.Nil {
			number++
		}
		return number
	}
	for rows.Next() {
		var queue string
		var number, previous int
		var job uuid.UUID
		require.NoError(t, rows.Scan(&queue, &number, &job, &previous))
		require.Greater(t, number, last[queue], "step %d of %s took effect twice", number, queue)
		require.Equal(t, next(queue), number, "the step of %s that took effect after step %d", queue, last[queue])
		require.Equal(t, last[queue], previous, "step %d of %s ran out of order", number, queue)
		require.LessOrEqual(t, number, len(sent[queue]), "a step of %s that was never acknowledged", queue)
		require.Equal(t, sent[queue][number-1], job, "step %d of %s is not the job that was acknowledged", number, queue)
		last[queue] = number
	}
	require.NoError(t, rows.Err())
	for queue, jobs := range sent {
		require.Equal(t, len(jobs)+1, next(queue), "the first step of %s without an effect", queue)
	}
}

// requireOneOutcomeEach requires that each attempt of a job ended once, and only the last in success. It gives their starts.
func requireOneOutcomeEach(rig *systemtest.Rig, queue string, job uuid.UUID) (starts []*domain.JobStarted) {
	rig.T.Helper()
	var story string
	for _, e := range rig.Events(domain.QueueStream(queue), job) {
		switch fact := e.Fact.(type) {
		case *domain.JobStarted:
			starts, story = append(starts, fact), story+"start "
		case *domain.JobFailed, *domain.JobInterrupted:
			story += "end "
		case *domain.JobSucceeded:
			story += "success "
		}
	}
	require.Regexp(rig.T, `^(start end )*start success $`, story)
	return starts
}

// run runs a node of a system until the test ends, and gives its readiness.
func run(t testing.TB, system *app.System, opts app.NodeOptions) (ready func() bool) {
	opts.ShutdownGrace = time.Millisecond
	node, err := system.NewNode(opts)
	require.NoError(t, err)
	done := make(chan struct{})
	go func() {
		defer close(done)
		assert.NoError(t, node.Run(t.Context()))
	}()
	t.Cleanup(func() { <-done })
	return node.Ready
}
