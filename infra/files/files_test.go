package files_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
)

func TestFilesAreTakenOldestFirstAndABadOneStopsNoOther(t *testing.T) {
	eachServer(t, func(t *testing.T, in *inbox) {
		in.opts.Pattern, in.opts.MaxBytes = "*.{xml,dat}", 10
		for _, f := range []string{"z.xml=1", "bad.xml=bad", "Y.XML=2", "big.xml=01234567890", "-a b ü.xml=3", "empty.dat=", "x.txt=no", ".x.xml=no", "~$x.xml=no"} {
			name, content, _ := strings.Cut(f, "=")
			in.put(name, content)
		}
		require.NoError(t, os.Mkdir(filepath.Join(in.dir, "sub.xml"), 0o700))
		in.start(nil)
		in.awaitOnly("done", "rejected", "x.txt", ".x.xml", "~$x.xml", "sub.xml")
		assert.Equal(t, []string{"z.xml=1", "Y.XML=2", "-a b ü.xml=3", "empty.dat="}, in.jobs())
		assert.ElementsMatch(t, []string{"z.xml", "Y.XML", "-a b ü.xml", "empty.dat"}, in.names("done"))
		assert.Equal(t, "bad", in.content("rejected/bad.xml"))
		assert.Equal(t, "this is no note\n", in.content("rejected/bad.xml.reason.txt"))
		assert.Equal(t, "it has 11 bytes; max_payload is 10\n", in.content("rejected/big.xml.reason.txt"))
		assert.Contains(t, in.rejected.Load(), "big.xml")
	})
}

func TestASlowUploadIsOneJobWithAllItsBytesAndKeepsItsPlace(t *testing.T) {
	eachServer(t, func(t *testing.T, in *inbox) {
		in.opts.Settle = 2 * time.Second
		in.put("slow", "0")
		in.start(nil)
		in.awaitRounds(1)
		in.put("later", "L")
		file, err := os.OpenFile(filepath.Join(in.dir, "slow"), os.O_WRONLY|os.O_APPEND, 0)
		require.NoError(t, err)
		want := "slow=0"
		for began := time.Now(); time.Since(began) < in.opts.Settle+time.Second/2; want += "1" {
			_, err := file.WriteString("1")
			require.NoError(t, err)
			time.Sleep(50 * time.Millisecond) // the upload's pace
		}
		require.NoError(t, file.Close())
		in.awaitOnly("done")
		assert.Equal(t, []string{want, "later=L"}, in.jobs())
	})
}

func TestATemporaryNameOrAMissingMarkerKeepsAFileBack(t *testing.T) {
	eachServer(t, func(t *testing.T, in *inbox) {
		in.opts.Marker, in.opts.Delete = ".ok", true
		for _, name := range []string{"a.part", "a.part.ok", "b", "c", "c.ok"} {
			in.put(name, "half")
		}
		in.start(nil)
		in.awaitOnly("a.part", "a.part.ok", "b")
		in.put("a.part", "whole")
		require.NoError(t, os.Rename(filepath.Join(in.dir, "a.part"), filepath.Join(in.dir, "a")))
		in.put("a.ok", "")
		in.awaitOnly("a.part.ok", "b")
		assert.Equal(t, []string{"c=half", "a=whole"}, in.jobs())
	})
}

func TestAPollerThatDiesAtAnyStepMakesOneJobPerDistinctFile(t *testing.T) {
	eachServer(t, func(t *testing.T, in *inbox) {
		die := func(afterSubmit bool) {
			reached := make(chan struct{})
			stop := in.start(func(ctx context.Context, _ []intake.Submission, submit func() error) error {
				if afterSubmit {
					assert.NoError(t, submit())
				}
				close(reached)
				<-ctx.Done()
				return ctx.Err()
			})
			select {
			case <-reached:
			case <-time.After(time.Minute):
				t.Fatalf("nothing was submitted: %v", in.failure.Load())
			}
			stop()
		}
		in.put("a", "1")
		in.put("b", "2")
		die(false)
		assert.Empty(t, in.jobs())
		die(true)
		require.Equal(t, []string{"a", "b"}, in.names("."))
		// As after a death between the two steps of the move, with the name in use again.
		in.mkdir("jobledger-moving")
		require.NoError(t, os.Rename(filepath.Join(in.dir, "a"), filepath.Join(in.dir, "jobledger-moving", "a")))
		in.put("a", "3")
		in.start(nil)
		in.awaitOnly("done")
		in.put("a", "1")
		in.awaitOnly("done")
		assert.Equal(t, []string{"a=1", "b=2", "a=3", "a=1"}, in.jobs())
		assert.Len(t, in.names("done"), 4)
		assert.Equal(t, "1", in.content("done/a"))
	})
}

func TestAFileThatIsReplacedDuringItsSubmitIsNotLost(t *testing.T) {
	eachServer(t, func(t *testing.T, in *inbox) {
		in.opts.Delete = true
		in.put("a", "1")
		var once sync.Once
		in.start(func(_ context.Context, _ []intake.Submission, submit func() error) error {
			once.Do(func() { in.put("a", "2") })
			return submit()
		})
		in.awaitOnly()
		assert.Equal(t, []string{"a=1", "a=2"}, in.jobs())
	})
}

func TestAnOutageLeavesFilesWhereTheyAreAndInOrder(t *testing.T) {
	eachServer(t, func(t *testing.T, in *inbox) {
		var back atomic.Bool
		in.put("b", "1")
		in.start(func(_ context.Context, batch []intake.Submission, submit func() error) error {
			if batch[0].Source == "b" && !back.Load() {
				return errors.New("the database is away")
			}
			return submit()
		})
		in.awaitFailure("submit b: the database is away")
		in.put("a", "2")
		in.failure.Store("")
		in.awaitFailure("away")
		assert.Equal(t, []string{"a", "b"}, in.names("."))
		back.Store(true)
		in.awaitOnly("done")
		assert.Equal(t, []string{"b=1", "a=2"}, in.jobs())
	})
}

func TestTwoPollersAtOnceDoubleNothing(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), localFolder)
	var want []string
	for i := range 300 {
		in.put(strconv.Itoa(i), "x")
		want = append(want, strconv.Itoa(i)+"=x")
	}
	in.start(nil)
	in.start(nil)
	in.awaitOnly("done")
	assert.Equal(t, want, in.jobs())
	assert.Len(t, in.names("done"), 300)
}

func TestOddNamesAreKeptAndLinksAreNotFollowed(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems do not allow these names")
	}
	t.Parallel()
	system := openSystem(t)
	for _, kind := range []string{"folder", "sftp"} {
		in, long := newInbox(t, system, servers[kind]), strings.Repeat("n", 255)
		elsewhere := filepath.Join(t.TempDir(), "private")
		require.NoError(t, os.WriteFile(elsewhere, []byte("private"), 0o600))
		in.put("M\xfcller\n\x1b.xml", "1")
		in.put(long, "bad")
		require.NoError(t, os.Symlink(elsewhere, filepath.Join(in.dir, "link")))
		in.start(nil)
		in.awaitOnly("done", "rejected")
		in.put(long, "bad")
		in.awaitOnly("done", "rejected")
		assert.Equal(t, []string{"M%FCller%0A%1B.xml=1"}, in.jobs(), kind)
		assert.Len(t, in.names("rejected"), 6, kind)
		assert.Contains(t, in.content("rejected/link.reason.txt"), "a link", kind)
	}
}

func TestFilesThatFTPCannotFetchStopNoOther(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), servers["ftp"])
	in.put("a\rb", "1")
	in.put("c", "2")
	in.start(nil)
	in.awaitOnly("a\rb", "done")
	assert.Equal(t, []string{"c=2"}, in.jobs())
	in.awaitFailure("a%0Db is listed, but cannot be fetched")
	in.put("locked", "3")
	in.put("d", "4")
	in.awaitOnly("a\rb", "done", "rejected")
	assert.Equal(t, []string{"c=2", "d=4"}, in.jobs())
	assert.Contains(t, in.content("rejected/locked.reason.txt"), "it cannot be read")
}

func TestABacklogIsTakenInBatchesFromOneListing(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), servers["ftp"])
	for i := range 450 {
		in.put(strconv.Itoa(i), "x")
	}
	batchesByRound := map[int64][]int{}
	stop := in.start(func(_ context.Context, batch []intake.Submission, submit func() error) error {
		batchesByRound[in.rounds.Load()] = append(batchesByRound[in.rounds.Load()], len(batch))
		return submit()
	})
	in.awaitOnly("done")
	stop()
	assert.Equal(t, [][]int{{200, 200, 50}}, slices.Collect(maps.Values(batchesByRound)))
}

// BenchmarkBacklog takes JOBLEDGER_BENCH_FILES files, and a tenth as many: the time per file should be the same.
func BenchmarkBacklog(b *testing.B) {
	most, err := strconv.Atoi(os.Getenv("JOBLEDGER_BENCH_FILES"))
	if err != nil {
		most = 10_000
	}
	system := openSystem(b)
	for _, kind := range []string{"folder", "ftp", "sftp"} {
		for _, n := range []int{most / 10, most} {
			b.Run(fmt.Sprint(kind, "/", n), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					in := newInbox(b, system, servers[kind])
					for i := range n {
						in.put(strconv.Itoa(i), strings.Repeat("x", 1000))
					}
					b.StartTimer()
					var taken atomic.Int64
					stop := in.start(func(_ context.Context, batch []intake.Submission, submit func() error) error {
						taken.Add(int64(len(batch)))
						return submit()
					})
					require.Eventually(b, func() bool { return taken.Load() >= int64(n) }, time.Hour, 10*time.Millisecond)
					in.awaitOnly("done")
					stop()
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/file")
			})
		}
	}
}
