package jobs

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestCausesKeepHostsAndCodesAndLoseAmounts(t *testing.T) {
	for text, want := range map[string]string{
		"POST https://mes2:8443 answered 502 Bad Gateway":                               "POST https://mes2:8443 answered 502 Bad Gateway",
		"the program of orders ended with exit status 3":                                "the program of orders ended with exit status 3",
		"the payload has 7001 bytes, and job type SAP-I-01 blacklists those above 7000": "the payload has # bytes, and job type SAP-I-01 blacklists those above 7000",
		"the job's node died 3 times\nwhile running it":                                 "the job's node died # times",
		" \n":                    "no error was given",
		strings.Repeat("é", 400): strings.Repeat("é", 150) + "…",
	} {
		require.Equal(t, want, cause(text))
	}
}

// BenchmarkDrain folds b.N jobs in 1,000 queues, first their creation and then, with
// nothing remembered, their drain, in batches as large as a busy node's.
func BenchmarkDrain(b *testing.B) {
	const queues, batch = 1000, 500
	ctx, spec := b.Context(), plainSpec()
	conn, err := pgx.Connect(ctx, pgtest.URL(b))
	require.NoError(b, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, spec.Tables+strings.Join(spec.BulkLoad.Indexes, ";"))
	require.NoError(b, err)

	var position domain.Position
	commit := func(events ...domain.Event) domain.Commit {
		position++
		return domain.Commit{Position: position, At: time.Unix(1.9e9+int64(position/20_000), 0), Events: events}
	}
	ids := make([]uuid.UUID, b.N)
	var creations, drain []domain.Commit
	for i := range ids {
		ids[i] = uuid.Must(uuid.NewV7())
		creations = append(creations, commit(domain.Event{Job: ids[i], Actor: "bench", Fact: &domain.JobCreated{
			Type: "noop", Queues: []string{fmt.Sprint("queue-", i%queues)}, Payload: ledger.DescribePayload("", nil),
		}}))
	}
	const running = 64
	for i := range b.N + running {
		var events []domain.Event
		if i >= running {
			events = append(events, domain.Event{Job: ids[i-running], Fact: &domain.JobSucceeded{Attempt: 1}})
		}
		for _, fact := range []domain.Fact{&domain.JobQueued{}, &domain.JobDispatched{Node: "a"}, &domain.JobStarted{Attempt: 1, Node: "a", Run: "a1"}} {
			if i < b.N {
				events = append(events, domain.Event{Job: ids[i], Fact: fact})
			}
		}
		drain = append(drain, commit(events...))
	}

	measure := func(phase string, commits []domain.Commit) {
		fold, own, server := spec.NewFold(), cpuTime(os.Getpid()), cpuTime(int(conn.PgConn().PID()))
		for part := range slices.Chunk(commits, batch) {
			require.NoError(b, pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{BeginQuery: "BEGIN; " + spec.Settings}, func(tx pgx.Tx) error {
				return fold(ctx, tx, part, false)
			}))
		}
		b.ReportMetric(float64(cpuTime(os.Getpid())-own)/float64(b.N), phase+"-go-ns/job")
		b.ReportMetric(float64(cpuTime(int(conn.PgConn().PID()))-server)/float64(b.N), phase+"-pg-ns/job")
	}
	b.ResetTimer()
	measure("create", creations)
	measure("drain", drain)
}

// cpuTime is what a process on this machine has used, or zero where Linux's /proc is lacking.
func cpuTime(pid int) time.Duration {
	const tick, userField = 10 * time.Millisecond, 11
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	_, rest, _ := strings.Cut(string(stat), ") ")
	fields := strings.Fields(rest)
	if len(fields) < userField+2 {
		return 0
	}
	var user, system time.Duration
	_, _ = fmt.Sscan(fields[userField]+" "+fields[userField+1], &user, &system)
	return (user + system) * tick
}
