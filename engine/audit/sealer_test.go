package audit_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

type rig struct{ *systemtest.Rig }

func withKey(r *systemtest.Rig) rig {
	r.Options.AuditKey.File = filepath.Join(r.T.TempDir(), "audit.key")
	r.Handle("work", func(context.Context, *processors.Job) error { return nil })
	require.NoError(r.T, r.Client().Sealer.MakeKey())
	return rig{r}
}

func (r rig) checkpoint(s *app.System) *audit.Checkpoint {
	r.T.Helper()
	c, err := s.Sealer.Checkpoint(r.T.Context())
	require.NoError(r.T, err)
	return c
}

func (r rig) verify(c *audit.Checkpoint) *audit.Report {
	r.T.Helper()
	report, err := app.Verify(r.T.Context(), r.Options, audit.Trust{Checkpoint: c})
	require.NoError(r.T, err)
	return report
}

func (r rig) export(queue string, c *audit.Checkpoint) *audit.Report {
	r.T.Helper()
	bundle, err := r.Open().Sealer.Export(r.T.Context(), queue)
	require.NoError(r.T, err)
	var text strings.Builder
	require.NoError(r.T, bundle.Write(r.T.Context(), &text))
	report, err := audit.VerifyBundle(strings.NewReader(text.String()), audit.Trust{Checkpoint: c})
	require.NoError(r.T, err)
	return report
}

func (r rig) sql(statements string) {
	r.T.Helper()
	_, err := r.DB.Exec(r.T.Context(), `BEGIN; SET LOCAL session_replication_role = replica; SET LOCAL search_path = jobledger; `+statements+`; COMMIT`)
	require.NoError(r.T, err)
}

func (r rig) sealed() audit.Checkpoint {
	status, err := audit.ReadStatus(r.T.Context(), r.DB)
	require.NoError(r.T, err)
	return status.Head
}

func jobs(n, queues int) []intake.Submission {
	all := make([]intake.Submission, n)
	for i := range all {
		all[i] = systemtest.Job("work", "payload", strconv.Itoa(i%queues))
	}
	return all
}

func TestTheLeaderSealsAndThenRests(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, base *systemtest.Rig) {
		r := withKey(base)
		unit := r.Submit(systemtest.Job("work", "waits", "0", "1"))
		early := r.checkpoint(r.Client()) // so that the unit runs in a later seal
		r.StartCluster("a")
		r.Await(domain.Succeeded, append(r.Submit(jobs(20, 4)...), unit...)...)
		r.Eventually(func(t *assert.CollectT) {
			report := r.verify(early)
			assert.Empty(t, report.Differences)
			assert.Empty(t, report.Unproved)
			assert.EqualValues(t, 21, report.Jobs)
		})
		closed := r.checkpoint(r.Client())
		assert.Never(t, func() bool { return r.sealed().Text != closed.Text }, 1500*time.Millisecond, 100*time.Millisecond)

		bundle := r.export("1", early)
		assert.Empty(t, bundle.Differences)
		assert.EqualValues(t, 6, bundle.Jobs)
		var commits int64
		for _, stream := range []string{domain.QueueStream("1"), domain.UnitStream(unit[0])} {
			for _, err := range ledger.Stream(t.Context(), r.Client().Log, stream, 0) {
				require.NoError(t, err)
				commits++
			}
		}
		assert.Equal(t, commits, bundle.Commits)
	})
}

func TestSealersThatRaceSignOneHistory(t *testing.T) {
	t.Parallel()
	r := withKey(systemtest.New(t))
	r.Submit(jobs(17_000, 500)...) // more than one seal takes
	var racing sync.WaitGroup
	taken := make(chan *audit.Checkpoint, 12)
	for range 3 {
		system := r.Open()
		racing.Go(func() {
			for range 4 {
				_, err := system.Intake.Submit(t.Context(), systemtest.Operator, jobs(3, 3))
				assert.NoError(t, err)
				c, err := system.Sealer.Checkpoint(t.Context())
				assert.NoError(t, err)
				taken <- c
			}
		})
	}
	racing.Wait()
	close(taken)
	report := r.verify(<-taken)
	assert.Empty(t, report.Differences)
	assert.EqualValues(t, 17_036, report.Commits)
	bundle, err := r.Client().Sealer.Export(t.Context(), "499")
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, bundle.Write(t.Context(), &text))
	for c := range taken {
		report, err := audit.VerifyBundle(strings.NewReader(text.String()), audit.Trust{Checkpoint: c})
		require.NoError(t, err)
		assert.Empty(t, report.Differences)
		assert.EqualValues(t, 34, report.Jobs)
	}
}

func TestARewrittenPastIsNeverSigned(t *testing.T) {
	t.Parallel()
	r := withKey(systemtest.New(t))
	r.Submit(jobs(2, 1)...)
	early := r.checkpoint(r.Client())
	r.Submit(jobs(2, 1)...)
	late := r.checkpoint(r.Client())
	r.Submit(jobs(1, 1)...)
	refused := func(cause string) error {
		t.Helper()
		before := r.sealed().Text
		_, err := r.Open().Sealer.Checkpoint(t.Context()) // a process that knows only what lies beside its key
		assert.ErrorContains(t, err, cause)
		assert.Equal(t, before, r.sealed().Text)
		return err
	}
	r.sql(`UPDATE commits SET events = replace(events, 'operator', 'somebody') WHERE position = 3`)
	r.sql(`UPDATE seals SET root = sha256(root) WHERE number = 1`)
	assert.NotErrorIs(t, refused("have been altered"), ledger.ErrRewound)

	r.sql(`DELETE FROM seals WHERE number = 1; UPDATE seal_head SET note = $n$` + early.Text + `$n$`)
	assert.ErrorIs(t, refused("do not continue those that were signed through 4"), ledger.ErrRewound)
	reached, err := r.Open().Sealer.Reached(t.Context())
	require.NoError(t, err)
	assert.Greater(t, reached, domain.Position(5), "recover must see it as a restore")

	r.sql(`CREATE TABLE public.kept AS TABLE seals; DELETE FROM seals; DELETE FROM seal_head`)
	assert.ErrorIs(t, refused("do not continue"), ledger.ErrRewound)
	r.sql(`INSERT INTO seals TABLE public.kept; INSERT INTO seal_head (note) VALUES ($n$` + early.Text + `$n$)`)

	// The record of a restore, which anybody could forge, lets sealing go on but gets nothing earlier signed.
	_, err = r.Client().Log.Append(t.Context(), []ledger.Entry{{ID: uuid.New(), Stream: domain.RestoreStream, Kind: ledger.Request, Events: []domain.Event{
		{Actor: "housekeeping", Fact: &domain.LedgerRestored{LostAfter: 5, LostThrough: 5}},
	}}})
	require.NoError(t, err)
	r.Submit(jobs(1, 1)...)
	after := r.checkpoint(r.Open())
	assert.Equal(t, []audit.Window{{After: 2, Through: 5}}, after.Restores)
	assert.EqualValues(t, 4, after.Commits, "two before, the record and one after")
	assert.Equal(t, after.Text, r.checkpoint(r.Client()).Text)
	for _, c := range []*audit.Checkpoint{early, after} {
		report := r.verify(c)
		assert.Empty(t, report.Differences)
		assert.Contains(t, fmt.Sprint(report.Unproved), "positions 3 to 5")
	}
	assert.NotEmpty(t, r.verify(late).Differences)
}

func TestLargePartsStayAsTheirSealAndAreChecked(t *testing.T) {
	t.Parallel()
	r := withKey(systemtest.New(t))
	sealer := r.Client().Sealer
	sealInParts := func(sizes ...int) {
		for _, size := range sizes {
			r.Submit(jobs(size, 7)...)
			_, err := sealer.PurgeLimit(t.Context()) // seals, and leaves the seal open
			require.NoError(t, err)
		}
	}
	sealInParts(1, 2)
	r.checkpoint(r.Client())
	sealInParts(200, 150)
	r.checkpoint(r.Client())
	sealInParts(200)
	r.sql(`UPDATE seal_parts SET entries = set_byte(entries, 9, get_byte(entries, 9) # 1) WHERE seal = -1`)
	_, err := sealer.Checkpoint(t.Context())
	require.ErrorContains(t, err, "have been altered")
	r.sql(`UPDATE seal_parts SET entries = set_byte(entries, 9, get_byte(entries, 9) # 1) WHERE seal = -1`)
	closed := r.checkpoint(r.Client())

	var sealsOfParts []int
	require.NoError(t, r.DB.QueryRow(t.Context(), `SELECT array_agg(seal ORDER BY seal) FROM jobledger.seal_parts`).Scan(&sealsOfParts))
	assert.Equal(t, []int{1, 1, 2}, sealsOfParts)
	assert.Empty(t, r.verify(closed).Differences)
	assert.Empty(t, r.export("1", closed).Differences)

	r.sql(`UPDATE seal_parts SET entries = set_byte(entries, 9, get_byte(entries, 9) # 1) WHERE seal = 2`)
	assert.Contains(t, fmt.Sprint(r.verify(closed).Differences), "seal 2, which covers the commits from here on, has been changed")
	r.sql(`DELETE FROM seal_parts WHERE seal = 1 AND start > 0`)
	assert.Contains(t, fmt.Sprint(r.verify(closed).Differences), "seal 1, which covers the commits from here on, has been changed")
}

func TestALogThatEndsBeforeItsSealsIsARestore(t *testing.T) {
	t.Parallel()
	r := withKey(systemtest.New(t))
	r.Submit(jobs(3, 1)...)
	r.checkpoint(r.Client())
	r.sql(`DELETE FROM commits WHERE position = 3`)
	system := r.Open()
	assert.ErrorIs(t, system.Sealer.Run(t.Context()), ledger.ErrRewound)
	r.sql(`INSERT INTO commits SELECT position + 2, at, gen_random_uuid(), slot, submission, stream, events FROM commits`)
	assert.ErrorIs(t, system.Sealer.Run(t.Context()), ledger.ErrRewound, "also once it has grown again")
}

func TestWithoutAKeyPurgesGoUnsignedUntilTheLedgerHasOne(t *testing.T) {
	t.Parallel()
	base := systemtest.New(t)
	keyless := base.Open().Sealer
	signature, err := keyless.SignPurge(t.Context(), []byte("a purge"))
	require.NoError(t, err)
	assert.Empty(t, signature)

	r := withKey(base)
	r.checkpoint(r.Client())
	_, err = keyless.SignPurge(t.Context(), []byte("a purge"))
	assert.ErrorContains(t, err, "no audit key")
	_, err = keyless.PurgeLimit(t.Context())
	assert.ErrorContains(t, err, "no audit key")

	require.NoError(t, os.WriteFile(r.Options.AuditKey.File, []byte("hush"), 0o600))
	_, err = r.Open().NewNode(app.NodeOptions{})
	assert.ErrorContains(t, err, "line 1 is not a private key")
	assert.NotContains(t, err.Error(), "hush")
}

// BenchmarkSealExportVerify takes JOBLEDGER_BENCH_JOBS jobs, each with one commit and a payload.
func BenchmarkSealExportVerify(b *testing.B) {
	n, err := strconv.Atoi(os.Getenv("JOBLEDGER_BENCH_JOBS"))
	if err != nil {
		n = 50_000
	}
	r := withKey(systemtest.New(b))
	for left := n; left > 0; left -= 5000 {
		r.Submit(jobs(min(left, 5000), 5000)...)
	}
	measure := func(name string, work func()) {
		runtime.GC()
		var peak uint64
		var sampling sync.WaitGroup
		began, done := time.Now(), make(chan struct{})
		sampling.Go(func() {
			for stats := new(runtime.MemStats); ; {
				runtime.ReadMemStats(stats)
				peak = max(peak, stats.HeapInuse)
				select {
				case <-done:
					return
				case <-time.After(20 * time.Millisecond):
				}
			}
		})
		work()
		close(done)
		sampling.Wait()
		b.ReportMetric(float64(time.Since(began).Microseconds())/float64(n), name+"-µs/commit")
		b.ReportMetric(float64(peak>>20), name+"-heap-MiB")
	}
	var c *audit.Checkpoint
	measure("seal", func() { c = r.checkpoint(r.Open()) })
	measure("export", func() {
		bundle, err := r.Client().Sealer.Export(b.Context(), "0")
		require.NoError(b, err)
		require.NoError(b, bundle.Write(b.Context(), io.Discard))
	})
	measure("verify", func() {
		report := r.verify(c)
		require.Empty(b, report.Differences)
		require.EqualValues(b, n, report.Contents)
	})
}
