package reading

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	// perSecond is how many reads a process records in a second, so that they leave the ledger to jobs. Further ones wait.
	perSecond = 500
	// jobsPerRead is for how many named jobs a read counts once more against that rate.
	jobsPerRead = 100
	// recordTimeout is how long a read waits for its turn and for the ledger.
	recordTimeout = 5 * time.Second
)

// UnrecordedError refuses a read because it cannot be recorded. Its words are meant for the caller.
type UnrecordedError struct{ cause string }

func (e *UnrecordedError) Error() string {
	return "contents are withheld, because the read cannot be recorded in the ledger: " + e.cause
}

// Recorder writes a process's reads to the ledger. Its methods are safe for concurrent use.
type Recorder struct {
	log    ledger.Log
	turns  *rate.Limiter
	errors knownErrors
}

// NewRecorder returns the recorder of a process.
func NewRecorder(log ledger.Log) *Recorder {
	return &Recorder{log: log, turns: rate.NewLimiter(perSecond, perSecond)}
}

// Begin starts the reading of one answer to the context's principal. A nil recorder starts none.
func (rec *Recorder) Begin(ctx context.Context, route domain.ReadRoute) (context.Context, *Reading) {
	if rec == nil {
		return ctx, nil
	}
	r := &Reading{recorder: rec, route: route, actor: auth.PrincipalOf(ctx).Name}
	r.item, _ = ctx.Value(itemKey{}).(item)
	return context.WithValue(ctx, readingKey{}, r), r
}

// Withhold prepares a second try at an answer that could not be recorded, in which no content may go out.
// The first try must have ended.
func (r *Reading) Withhold(refusal error) { r.refusal = refusal }

// Record makes what has been noted durable, as one event. If nothing has been noted, it writes none.
// Its error is an *UnrecordedError, and the answer must then not leave.
func (r *Reading) Record(ctx context.Context) error {
	if r.Notes() == 0 {
		return nil
	}
	if r.item.subscription != nil {
		return r.item.record(ctx, r)
	}
	if err := r.recorder.write(ctx, r.actor, r.fact()); err != nil {
		return err
	}
	r.recorder.errors.add(r.errors, time.Now())
	return nil
}

func (rec *Recorder) write(ctx context.Context, actor string, fact *domain.ContentRead) error {
	ctx, cancel := context.WithTimeout(ctx, recordTimeout)
	defer cancel()
	var jobs int
	for _, contents := range fact.Contents {
		jobs += len(contents.Jobs)
	}
	if rec.turns.WaitN(ctx, 1+jobs/jobsPerRead) != nil {
		return &UnrecordedError{"its turn did not come in time. Try again, with fewer requests at once"}
	}
	// As a submission it needs no look-up, and breaks no condition of an executor.
	entry := ledger.Entry{ID: uuid.New(), Stream: domain.ReadsStream, Kind: ledger.Submission, Events: []domain.Event{{Actor: actor, Fact: fact}}}
	_, err := rec.log.Append(ctx, []ledger.Entry{entry})
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ledger.ErrRewound), errors.Is(err, ledger.ErrRejected):
		return &UnrecordedError{err.Error()}
	}
	return &UnrecordedError{"the ledger takes no commits at present. Try again once /readyz says that the node is ready"}
}
