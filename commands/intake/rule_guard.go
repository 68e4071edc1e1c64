package intake

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

const (
	// announceEvery is for how long a process takes a type's work before it says so again, and asks who else does.
	announceEvery = time.Second
	// writeWindow is for how long after its last announcement a process may still be writing jobs.
	writeWindow = 10 * time.Second
	// spotChecks is how many jobs are looked at if the same rule in the same build has been checked in full.
	spotChecks = 1000
)

// RuleGuard keeps a changed queue rule from letting a message overtake an earlier one.
//
// A job's queue is worked out once. If the rule then changes, the next message about the same thing
// stands in another queue, and would run while its predecessor waits. So before a process takes
// the first job of a type, it works out again the queue of the type's first unfinished job in each
// queue. While one differs, it takes no new job of the type.
//
// Processes with different rules may run side by side, so each says in a table which rule it uses.
// Beside another build, the guard looks at the new jobs once a second. Beside another
// configured rule, it looks before every submission.
type RuleGuard struct {
	Pool   *pgxpool.Pool
	Reads  *query.Reads
	Logger *slog.Logger
	// Rules has each configured rule as a text, by job type. A rule in Go has none.
	Rules map[string]string

	types sync.Map // a *typeGuard by the type's name
}

// typeGuard is the guard of one job type.
type typeGuard struct {
	verdict atomic.Pointer[verdict]

	turn      chan struct{} // guards the rest, and can be waited for with a deadline
	use       ruleUse
	announced time.Time // by this process's clock, just before use was read
	checkedAt time.Time // by the database's, before the latest check; zero before the first
	check     placeCheck

	surveyTurn chan struct{} // guards survey
	survey     placeCheck
}

// verdict holds for the submissions that began before until.
type verdict struct {
	until    time.Time
	heldBack *HeldBackError // nil if they may go on
}

// Admit returns nil if a type's new jobs may be written now, and a *HeldBackError if not.
// Like an append, it outlasts outages.
func (g *RuleGuard) Admit(ctx context.Context, t processors.Type) error {
	began := time.Now()
	guard := g.guardOf(t.Name)
	v := guard.verdict.Load()
	if v == nil || !began.Before(v.until) {
		var err error
		if v, err = g.awaitVerdict(ctx, t, guard, began); err != nil {
			return err
		}
	}
	if v.heldBack != nil {
		return v.heldBack
	}
	return nil
}

func (g *RuleGuard) guardOf(jobType string) *typeGuard {
	guard, known := g.types.Load(jobType)
	if !known {
		guard, _ = g.types.LoadOrStore(jobType, &typeGuard{turn: make(chan struct{}, 1), surveyTurn: make(chan struct{}, 1)})
	}
	return guard.(*typeGuard)
}

// awaitVerdict lets the submissions that wait together share one verdict.
func (g *RuleGuard) awaitVerdict(ctx context.Context, t processors.Type, guard *typeGuard, began time.Time) (*verdict, error) {
	select {
	case guard.turn <- struct{}{}:
		defer func() { <-guard.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for {
		if v := guard.verdict.Load(); v != nil && began.Before(v.until) {
			return v, nil
		}
		err := retry.Do(ctx, g.Logger, "check the queues of the waiting jobs", func() error {
			return g.stopIfLasting(ctx, g.judge(ctx, t, guard))
		})
		if err != nil {
			return nil, err
		}
	}
}

// stopIfLasting marks an error after which the ledger will not answer again.
func (g *RuleGuard) stopIfLasting(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	_, state := g.Reads.Ledger().Head(ctx)
	if errors.Is(state, ledger.ErrClosed) || errors.Is(state, ledger.ErrRewound) {
		return retry.Stop(state)
	}
	return err
}

func (g *RuleGuard) judge(ctx context.Context, t processors.Type, guard *typeGuard) error {
	if err := g.announce(ctx, t.Name, guard); err != nil {
		return err
	}
	use, first := guard.use, guard.checkedAt.IsZero()
	until := time.Now()
	if guard.check.interrupted() {
		until = time.Time{} // it began before the submissions that wait for it, so another follows
	}
	if first || guard.check.holdsBack() || use.othersAt.Add(writeWindow).After(guard.checkedAt) {
		sample := 0
		if first && use.agreedAt.After(use.othersAt.Add(writeWindow)) {
			sample = spotChecks
		}
		if err := guard.check.run(ctx, g.Reads, t, sample); err != nil {
			return err
		}
		if err := g.recordCheck(ctx, t.Name, use.now, !guard.check.holdsBack()); err != nil {
			return err
		}
		if until.IsZero() {
			return nil
		}
		guard.checkedAt = use.now
	}
	v := &verdict{until: until, heldBack: guard.check.refusal(t.Name)}
	if admitted := guard.announced.Add(announceEvery); v.heldBack == nil && !use.contested() && admitted.After(until) {
		v.until = admitted
	}
	guard.verdict.Store(v)
	return nil
}

// announce says that this process uses its rule, unless it has just said so.
func (g *RuleGuard) announce(ctx context.Context, jobType string, guard *typeGuard) error {
	now := time.Now()
	if now.Sub(guard.announced) < announceEvery {
		return nil
	}
	use, err := g.useRule(ctx, jobType)
	if err != nil {
		return err
	}
	if use.contested() {
		// The others go on without looking until they announce themselves again.
		if err := retry.Sleep(ctx, use.from.Add(announceEvery).Sub(use.now)); err != nil {
			return err
		}
	}
	guard.use, guard.announced = use, now
	return nil
}

// HasQueueRule reports whether a type works out queues from its payloads.
func HasQueueRule(t processors.Type) bool {
	_, splits := t.Processor.(processors.Splitter)
	return splits || t.Queue != nil
}

// Survey returns the jobs that hold a type back, oldest first, whether or not anything has been submitted.
// Unlike Admit it announces no rule, and no submission waits for it. If ctx ends, the next call goes on from there.
func (g *RuleGuard) Survey(ctx context.Context, t processors.Type) ([]Misplaced, error) {
	if !HasQueueRule(t) {
		return nil, nil
	}
	guard := g.guardOf(t.Name)
	select {
	case guard.surveyTurn <- struct{}{}:
		defer func() { <-guard.surveyTurn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if guard.survey.interrupted() { // that run is about the jobs of an earlier time, so another follows
		if err := guard.survey.run(ctx, g.Reads, t, 0); err != nil {
			return nil, err
		}
	}
	if err := guard.survey.run(ctx, g.Reads, t, 0); err != nil {
		return nil, err
	}
	return guard.survey.misplaced, nil
}

// HeldBack is a job type that its changed queue rule holds back, or that could not be checked in time.
type HeldBack struct {
	Type     string
	Checked  bool
	JobCount int
	Jobs     []Misplaced // the oldest
}

// HeldBackTypes surveys the types that the caller sees.
func (g *RuleGuard) HeldBackTypes(ctx context.Context, types Types) (held []HeldBack, _ error) {
	const timeout, maxListed = 3 * time.Second, 100
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for _, name := range types.Names() {
		t, known := types.Type(name)
		if !known || !auth.PrincipalOf(ctx).Sees(name) {
			continue
		}
		jobs, err := g.Survey(limited, t)
		if err != nil && limited.Err() == nil {
			return nil, err
		}
		if err != nil || len(jobs) > 0 {
			held = append(held, HeldBack{Type: name, Checked: err == nil, JobCount: len(jobs), Jobs: jobs[:min(len(jobs), maxListed)]})
		}
	}
	return held, nil
}
