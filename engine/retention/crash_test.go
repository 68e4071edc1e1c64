package retention_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"syscall"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/tests/systemtest"
)

var errKilled = errors.New("killed")

// fuse ends a task at one step: just before or just after one of its writes. Between
// two of these a task makes at most one transaction on the catalog, so every state is reached.
type fuse struct {
	steps int
}

func (f *fuse) step() error {
	if f.steps--; f.steps < 0 {
		return errKilled
	}
	return nil
}

func (f *fuse) around(write func() error) error {
	err := f.step()
	if err == nil {
		err = write()
	}
	if err == nil {
		err = f.step()
	}
	return err
}

type fusedLog struct {
	ledger.Log
	*fuse
}

func (l fusedLog) Append(ctx context.Context, entries []ledger.Entry) (receipts []ledger.Receipt, err error) {
	err = l.around(func() error { receipts, err = l.Log.Append(ctx, entries); return err })
	return receipts, err
}

func (l fusedLog) Drop(ctx context.Context, cuts []ledger.Cut) error {
	return l.around(func() error { return l.Log.Drop(ctx, cuts) })
}

type fusedStore struct {
	ledger.ColdStore
	*fuse
}

func (s fusedStore) Put(ctx context.Context, name string, data io.Reader, size int64) error {
	return s.around(func() error { return s.ColdStore.Put(ctx, name, data, size) })
}

type fusedBlobs struct {
	ledger.Blobs
	*fuse
}

func (b fusedBlobs) Release(ctx context.Context, holders []uuid.UUID) error {
	return b.around(func() error { return b.Blobs.Release(ctx, holders) })
}

func (r *rig) over(log ledger.Log, store ledger.ColdStore) *history.History {
	return history.New(history.Options{Pool: r.DB, Identity: r.Client().Identity, Log: log, Blobs: r.Client().Blobs, Store: store})
}

func TestDyingAtAnyStepLosesNothingAndDoublesNothing(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, base *systemtest.Rig) {
		r := start(base, true)
		var queues, before []string
		for steps, killed := 0, true; killed; steps++ {
			queue, brief := fmt.Sprint("q", steps), fmt.Sprint("brief", steps)
			ids := r.run(job("kept", large(queue), queue), job("kept", "small", queue), job("brief", large(brief), brief))
			story := r.story(queue)
			queues, before = append(queues, queue), append(before, story...)

			f := &fuse{steps: steps}
			dying := r.tasks(func(opts *retention.Options) {
				opts.History = r.over(fusedLog{opts.History.Log, f}, fusedStore{r.Options.ColdStore, f})
				opts.Blobs = fusedBlobs{opts.Blobs, f}
			})
			_, err := dying.Archive(r.ctx, later())
			if err == nil {
				_, err = dying.Delete(r.ctx, later())
			}
			if killed = err != nil; killed {
				require.ErrorIs(t, err, errKilled)
			} else {
				require.Equal(t, 10, steps, "the file, its event, the purge's event, the blobs and the drop")
			}
			require.Equal(t, story, r.story(queue), "after step %d", steps)

			if steps%2 == 1 {
				r.recover()
			}
			r.archive()
			r.delete()
			require.Zero(t, r.live("queue-"+queue)+r.live("queue-"+brief)+r.count(jobsBlobs)+r.count("markers"), "after step %d", steps)
			r.settle()
			require.False(t, r.known(ids[2]))
		}
		filed := r.filed()
		assert.Equal(t, slices.Compact(slices.Clone(filed)), filed)
		assert.Len(t, r.files(), len(queues))
		assert.Zero(t, r.count("cold_files WHERE live <> 0"))
		r.requireRebuildsAlike()
		assert.Equal(t, before, r.story(queues...))
	})
}

// overtaken lets something happen between a reader's look at the live log and its look at the catalog, or before both.
type overtaken struct {
	ledger.Log
	meanwhile func()
	early     bool
}

func (l overtaken) ReadStream(ctx context.Context, stream string, after domain.Position, limit int) ([]ledger.Commit, error) {
	if !l.early {
		defer l.meanwhile()
	} else {
		l.meanwhile()
	}
	return l.Log.ReadStream(ctx, stream, after, limit)
}

func TestAReaderThatAPurgeOvertakesSeesEachCommitOnce(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), true)
	for _, early := range []bool{true, false} {
		queue := fmt.Sprint(early)
		r.run(job("kept", "a", queue), job("kept", "b", queue))
		want, err := r.Client().Log.ReadStream(r.ctx, "queue-"+queue, 0, 100)
		require.NoError(t, err)
		joined := r.over(overtaken{r.Client().Log, func() { r.archive(); r.delete() }, early}, r.Options.ColdStore)
		got, err := joined.ReadStream(r.ctx, "queue-"+queue, 0, 100)
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.Zero(t, r.live("queue-"+queue))
	}
}

type fullStore struct{ ledger.ColdStore }

func (fullStore) Put(context.Context, string, io.Reader, int64) error { return syscall.ENOSPC }

// lyingStore acknowledges a file of which it has kept only half.
type lyingStore struct{ ledger.ColdStore }

func (s lyingStore) Put(ctx context.Context, name string, data io.Reader, size int64) error {
	return s.ColdStore.Put(ctx, name, data, size/2)
}

func TestAStoreThatIsFullOrLosesBytesFailsArchiveWithTheCause(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), true)
	r.run(job("kept", "a", "q"))
	for store, cause := range map[ledger.ColdStore]error{fullStore{r.Options.ColdStore}: syscall.ENOSPC, lyingStore{r.Options.ColdStore}: history.ErrDamaged} {
		_, err := r.tasks(func(opts *retention.Options) { opts.History = r.over(opts.History.Log, store) }).Archive(r.ctx, later())
		require.ErrorIs(t, err, cause)
		assert.Equal(t, housekeeping.Deleted{NotArchived: 1}, r.delete())
	}
	r.archive()
	assert.Equal(t, 1, r.delete().Jobs)
}
