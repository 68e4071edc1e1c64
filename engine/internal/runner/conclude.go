package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/processors"
)

const (
	maxResultBytes = 1 << 30
	// endTimeout bounds a commit or a rollback. A commit that passes it is in doubt.
	endTimeout = 30 * time.Second

	maxSharing = 32
	// sharedTimeout bounds how long one job may hold up those that share its transaction.
	sharedTimeout = time.Second
)

// runAlone runs a task in a transaction of its own.
func (r *Runner) runAlone(t *task) {
	lazy := r.newTx(t.Job.Type)
	r.call([]*task{t}, lazy, false, func(o []attempt.Outcome) { r.conclude(t, o[0], lazy.close()) })
}

// conclude commits or undoes what an attempt did alone. Tx is nil if it opened none.
func (r *Runner) conclude(t *task, o attempt.Outcome, tx attempt.Transaction) {
	marker := t.marker()
	if o.Err == nil {
		marker, o.Err = r.storeSuccess(t, o.Record)
	}
	lost := false
	switch {
	case tx == nil:
	case o.Err != nil:
		lost = r.undo(tx, o)
	default:
		o.Err = r.commit(tx, []attempt.Marker{marker})
		lost = errors.Is(o.Err, attempt.ErrInDoubt)
	}
	r.finish(t, o, marker, lost)
}

// runTogether runs tasks in one transaction, as a batch or one after another. If anything
// goes wrong, nothing of it counts and each runs again alone.
func (r *Runner) runTogether(tasks []*task) {
	if len(tasks) == 1 {
		r.runAlone(tasks[0])
		return
	}
	lazy := r.newTx(tasks[0].Job.Type)
	outcomes, markers := make([]attempt.Outcome, 0, len(tasks)), make([]attempt.Marker, 0, len(tasks))
	step := 1
	if _, batches := r.Types[tasks[0].Job.Type].Processor.(processors.Batcher); batches {
		step = len(tasks)
	}
	var last attempt.Outcome
	for began := time.Now(); len(outcomes) < len(tasks) && last.Err == nil && time.Since(began) < sharedTimeout; {
		next := tasks[len(outcomes):][:step]
		for i, o := range r.await(next, lazy) {
			marker := next[i].marker()
			if o.Err == nil {
				marker, o.Err = r.storeSuccess(next[i], o.Record)
			}
			outcomes = append(outcomes, o)
			markers = append(markers, marker)
			if last.Err == nil {
				last = o
			}
		}
	}
	tx := lazy.close()
	if tx != nil && last.Err != nil {
		r.undo(tx, last)
	} else if tx != nil {
		last.Err = r.commit(tx, markers)
	}
	// An attempt that was fenced can never commit, and an abandoned processor is still at work.
	fenced := errors.Is(last.Err, attempt.ErrInDoubt)
	var again []func()
	for i, t := range tasks {
		switch {
		case i >= len(outcomes):
			again = append(again, func() { r.runAlone(t) })
		case last.Err == nil || outcomes[i].Abandoned():
			r.finish(t, outcomes[i], markers[i], false)
		case fenced:
			r.finish(t, attempt.Outcome{Call: outcomes[i].Call, Err: last.Err}, markers[i], true)
		default:
			outcomes[i].Record.SetResult("", nil)
			again = append(again, func() { r.runAlone(t) })
		}
	}
	r.pool.Add(again...)
}

func (t *task) marker() attempt.Marker {
	return attempt.Marker{Stream: t.Stream, StartedAt: t.Job.StartedAt, Job: t.Job.ID}
}

// commit returns ErrInDoubt only once it is sure that the transaction was not
// committed and never will be.
func (r *Runner) commit(tx attempt.Transaction, markers []attempt.Marker) error {
	ctx, cancel := context.WithTimeout(r.alive, endTimeout)
	defer cancel()
	err := tx.Commit(ctx, markers)
	if !errors.Is(err, attempt.ErrInDoubt) {
		return err
	}
	committed, fenceErr := retry.Forever(r.alive, r.Logger, "settle a job's transaction", func() ([]*attempt.Marker, error) {
		return r.Effects.Fence(r.alive, markers)
	})
	if fenceErr == nil && slices.ContainsFunc(committed, func(m *attempt.Marker) bool { return m != nil }) {
		return nil
	}
	return err
}

// undo ends a failed attempt's transaction, and reports whether the failure was the database's.
func (r *Runner) undo(tx attempt.Transaction, o attempt.Outcome) (lost bool) {
	if o.Abandoned() {
		tx.Abandon()
		return false
	}
	ctx, cancel := context.WithTimeout(r.alive, endTimeout)
	defer cancel()
	// The driver also closes a connection when a statement's context ends.
	return tx.Rollback(ctx) && o.Cause == nil && !errors.Is(o.Err, context.DeadlineExceeded) && !errors.Is(o.Err, context.Canceled)
}

func (r *Runner) finish(t *task, o attempt.Outcome, marker attempt.Marker, lost bool) {
	ending := marker.Ending()
	if o.Err != nil {
		ending = o.Failure(r.Now(), lost)
		ending.Sent, _ = r.storeSent(t, o.Record) // fails only when the run is over
	}
	o.Record.SetResult("", nil)
	if log := o.Record.Log(); len(log) > 0 {
		ending.Log, _ = r.store(t, "text/plain; charset=utf-8", bytes.NewReader(log)) // fails only when the run is over
	}
	r.end(t, ending)
}

// storeSuccess stores all that an attempt leaves behind if it succeeds, and returns the marker that records it.
func (r *Runner) storeSuccess(t *task, record *attempt.Record) (marker attempt.Marker, err error) {
	marker = t.marker()
	marker.Ignored = record.Ignored()
	if marker.Result, err = r.storeResult(t, record); err != nil {
		return marker, err
	}
	if marker.Sent, err = r.storeSent(t, record); err != nil {
		return marker, err
	}
	marker.FollowUps, err = r.storeFollowUps(t, record.FollowUps)
	return marker, err
}

func (r *Runner) storeSent(t *task, record *attempt.Record) (*domain.Content, error) {
	sent := record.Sent()
	if sent == nil {
		return nil, nil
	}
	return r.store(t, domain.CleanText(sent.ContentType), bytes.NewReader(sent.Data))
}

func (r *Runner) storeResult(t *task, record *attempt.Record) (*domain.Content, error) {
	contentType, data := record.Result()
	if data == nil {
		return nil, nil
	}
	size, err := data.Seek(0, io.SeekEnd)
	switch {
	case err != nil:
		return nil, fmt.Errorf("read the job's result: %w", err)
	case size > maxResultBytes:
		return nil, processors.Permanent(redact.Own(fmt.Errorf("the result has %d bytes; the limit is %d", size, maxResultBytes)))
	}
	return r.store(t, domain.CleanText(contentType), data)
}

// store waits out the database's errors, but not those of the data.
func (r *Runner) store(t *task, contentType string, data io.ReadSeeker) (*domain.Content, error) {
	source := &watchedReader{ReadSeeker: data}
	return retry.Forever(r.alive, r.Logger, "store a job's output", func() (*domain.Content, error) {
		content, err := ledger.StoreOutput(r.alive, r.Blobs, t.Job.ID, contentType, source)
		if source.err != nil {
			return nil, retry.Stop(fmt.Errorf("read the job's result: %w", source.err))
		}
		return content, err
	})
}

type watchedReader struct {
	io.ReadSeeker
	err error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.ReadSeeker.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}
