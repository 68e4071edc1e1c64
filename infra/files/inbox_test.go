package files_test

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/files"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// openSystem has the job type note, which has no key of its own and cannot read the payload "bad".
func openSystem(t testing.TB) *app.System {
	rig := systemtest.New(t)
	rig.Handle("note", nil, func(note *processors.Type) {
		note.Attributes = func(p processors.Payload) (map[string]string, error) {
			if string(p.Data) == "bad" {
				return nil, errors.New("this is no note")
			}
			return nil, nil
		}
	})
	return rig.Client()
}

// inbox is a served folder whose jobs go to a queue of their own. It is its poller's observer.
type inbox struct {
	t      testing.TB
	system *app.System
	dir    string
	opts   files.Options
	clock  atomic.Int64
	// queue is the one that jobs reads.
	queue    string
	longHold time.Duration

	stallAfter time.Duration

	rounds                     atomic.Int64
	failure, rejected, waiting atomic.Value
}

func (in *inbox) Healthy()           { in.rounds.Add(1) }
func (in *inbox) Active()            {}
func (in *inbox) Failing(err error)  { in.failure.Store(err.Error()) }
func (in *inbox) Rejected(err error) { in.rejected.Store(err.Error()) }
func (in *inbox) Waiting(err error)  { in.waiting.Store(err.Error()) }

func newInbox(t testing.TB, system *app.System, serve server) *inbox {
	in := &inbox{t: t, system: system, dir: t.TempDir()}
	in.opts = serve(t, in.dir)
	in.queue = in.dir
	in.stallAfter, in.longHold = time.Hour, time.Hour
	in.opts.Name, in.opts.Every, in.opts.Settle = "inbox", 20*time.Millisecond, 30*time.Millisecond
	in.opts.Type, in.opts.Queues = "note", []string{in.dir}
	return in
}

func eachServer(t *testing.T, test func(*testing.T, *inbox)) {
	t.Parallel()
	system := openSystem(t)
	var all sync.WaitGroup // they mostly wait, so more run at once than t.Parallel would allow
	for name, serve := range servers {
		all.Go(func() { t.Run(name, func(t *testing.T) { test(t, newInbox(t, system, serve)) }) })
	}
	all.Wait()
}

// put delivers a whole file that is newer than the last.
func (in *inbox) put(name, content string) {
	temporary, at := filepath.Join(in.dir, ".upload"), time.Date(2024, 5, 1, 0, 0, int(in.clock.Add(1)), 0, time.UTC)
	assert.NoError(in.t, os.WriteFile(temporary, []byte(content), 0o600))
	assert.NoError(in.t, os.Chmod(temporary, 0o666)) // a real server runs as another user
	assert.NoError(in.t, os.Chtimes(temporary, at, at))
	assert.NoError(in.t, os.Rename(temporary, filepath.Join(in.dir, name)))
}

func (in *inbox) mkdir(name string) {
	require.NoError(in.t, os.Mkdir(filepath.Join(in.dir, name), 0o700))
	require.NoError(in.t, os.Chmod(filepath.Join(in.dir, name), 0o777))
}

// add appends to a file, as an upload does after a pause.
func (in *inbox) add(name, content string) {
	file, err := os.OpenFile(filepath.Join(in.dir, name), os.O_WRONLY|os.O_APPEND, 0)
	require.NoError(in.t, err)
	_, err = file.WriteString(content)
	require.NoError(in.t, errors.Join(err, file.Close()))
}

// around is what stands before the real Submit.
type around func(ctx context.Context, batch []intake.Submission, submit func() error) error

type intercepted struct {
	intake.Receiver
	around around
}

func (i intercepted) Submit(ctx context.Context, r domain.Request, batch []intake.Submission) (receipt intake.Receipt, _ error) {
	submit := func() (err error) {
		receipt, err = i.Receiver.Submit(ctx, r, batch)
		return err
	}
	if i.around == nil {
		return i.Receiver.Submit(ctx, r, batch)
	}
	err := i.around(ctx, batch, submit)
	return receipt, err
}

func (in *inbox) start(around around) (stop func()) {
	source, err := files.New(in.opts)
	require.NoError(in.t, err)
	source.SetDefaults(30*time.Millisecond, in.stallAfter, in.longHold)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		source.Run(ctx, intercepted{in.system.Intake, around}, in)
	})
	stop = func() { cancel(); running.Wait() }
	in.t.Cleanup(stop)
	return stop
}

// jobs returns the queue as the ledger has it: each job as its source, = and its payload.
func (in *inbox) jobs() (jobs []string) {
	var refs []ledger.Ref
	for commit, err := range ledger.Stream(in.t.Context(), in.system.Log, domain.QueueStream(in.queue), 0) {
		require.NoError(in.t, err)
		jobs = append(jobs, commit.Events[0].Fact.(*domain.JobCreated).Source)
		refs = append(refs, ledger.Ref{Stream: commit.Stream, Position: commit.Position})
	}
	loaded, err := in.system.Log.Load(in.t.Context(), refs)
	require.NoError(in.t, err)
	for i := range loaded {
		jobs[i] += "=" + string(loaded[i].Payload)
	}
	return jobs
}

func (in *inbox) names(subfolder string) (names []string) {
	entries, _ := os.ReadDir(filepath.Join(in.dir, subfolder))
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func (in *inbox) content(path string) string {
	data, err := os.ReadFile(filepath.Join(in.dir, path))
	require.NoError(in.t, err)
	return string(data)
}

// awaitOnly waits until the folder holds just these names.
func (in *inbox) awaitOnly(names ...string) {
	in.t.Helper()
	require.EventuallyWithT(in.t, func(t *assert.CollectT) {
		assert.ElementsMatch(t, names, in.names("."), "the last failure: %v", in.failure.Load())
	}, systemtest.Timeout, 10*time.Millisecond)
}

func (in *inbox) awaitFailure(cause string) {
	in.t.Helper()
	require.EventuallyWithT(in.t, func(t *assert.CollectT) {
		assert.Contains(t, cmp.Or[any](in.failure.Load(), ""), cause)
	}, systemtest.Timeout, 10*time.Millisecond)
}

func (in *inbox) awaitWaiting(reason string) {
	in.t.Helper()
	require.EventuallyWithT(in.t, func(t *assert.CollectT) {
		assert.Contains(t, cmp.Or[any](in.waiting.Load(), ""), reason, "the last failure: %v", in.failure.Load())
	}, systemtest.Timeout, 10*time.Millisecond)
}

func (in *inbox) awaitRounds(n int64) {
	in.t.Helper()
	goal := in.rounds.Load() + n
	require.EventuallyWithT(in.t, func(t *assert.CollectT) {
		assert.GreaterOrEqual(t, in.rounds.Load(), goal, "the last failure: %v", in.failure.Load())
	}, systemtest.Timeout, 5*time.Millisecond)
}
