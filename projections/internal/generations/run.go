package generations

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

// reconcileEvery is how soon a request for a rebuild is noticed.
const reconcileEvery = 500 * time.Millisecond

// supervisor is one call of Run: a follower for each generation that this process can feed.
type supervisor struct {
	*Keeper
	run       string
	followers map[key]*follower
	running   sync.WaitGroup
	fail      context.CancelCauseFunc
	warned    time.Time
	prepared  bool // the last pass made a generation, which has no follower yet
}

// Run keeps the projections until ctx ends, the log is closed or it turns out to be rewound.
func (k *Keeper) Run(ctx context.Context, run string) error {
	s := &supervisor{Keeper: k, run: run, followers: map[key]*follower{}}
	defer s.running.Wait()
	work, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	s.fail = fail
	for work.Err() == nil {
		if err := s.reconcile(work); err != nil && work.Err() == nil && time.Since(s.warned) > 30*time.Second {
			s.warned = time.Now()
			k.logger.Warn("cannot look after the projections; trying again", "error", err)
		}
		if !s.prepared {
			_ = retry.Sleep(work, reconcileEvery) // the loop's condition sees the end
		}
		s.prepared = false
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return context.Cause(work)
}

func (s *supervisor) reconcile(ctx context.Context) error {
	reached := make(map[key]domain.Position, len(s.followers))
	for id, f := range s.followers {
		reached[id] = domain.Position(f.reached.Load())
	}
	all, err := readWithHealth(ctx, s.pool, "")
	if err != nil {
		return err
	}
	s.syncFollowers(ctx, all, reached)
	for _, spec := range s.specs {
		if spec.outdated(all) || spec.requested(all) || spec.damaged(all) || spec.needsCheck(all) {
			failure := s.prepare(ctx, spec)
			s.prepared = failure == nil
			if failure != nil {
				err = errors.Join(err, fmt.Errorf("start to rebuild %s: %w", spec.Name, failure))
			}
		}
		if g := all.find(spec.Name, live); g != nil && g.damage != "" && g.version <= spec.Version {
			err = errors.Join(err, s.reportDamage(ctx, g))
		}
		if g := all.find(spec.Name, live); g != nil && g.version > spec.Version && g.stopped == "" {
			why := fmt.Sprintf("its tables have version %d, and the orchestrator knows only version %d. Upgrade that node", g.version, spec.Version)
			err = errors.Join(err, s.record(ctx, g.key, g.position, why))
		}
	}
	for _, g := range all {
		if g.stage == retired {
			err = errors.Join(err, s.drop(ctx, g.key))
		}
	}
	return err
}

// syncFollowers starts and stops followers. It also replaces one whose checkpoint has gone
// back, as after a failover, since that would not notice before the next commit.
func (s *supervisor) syncFollowers(ctx context.Context, all catalog, reached map[key]domain.Position) {
	former := s.followers
	s.followers = make(map[key]*follower, len(former))
	for _, spec := range s.specs {
		for _, g := range all {
			if g.projection != spec.Name || g.version != spec.Version || g.stage == retired || !g.sound() {
				continue
			}
			if f := former[g.key]; f != nil && g.position >= reached[g.key] {
				s.followers[g.key] = f
				delete(former, g.key)
			} else {
				s.followers[g.key] = s.start(ctx, spec, g.key)
			}
		}
	}
	for _, f := range former {
		f.stop()
	}
}

func (s *supervisor) start(ctx context.Context, spec Spec, id key) *follower {
	f := newFollower(s.Keeper, spec, id, s.run)
	ctx, f.stop = context.WithCancel(ctx)
	s.running.Go(func() {
		if err := f.keep(ctx); errors.Is(err, ledger.ErrRewound) || errors.Is(err, ledger.ErrClosed) {
			s.fail(fmt.Errorf("projection %s: %w", spec.Name, err))
		}
	})
	return f
}

// record notes why a generation has stopped, unless it has moved on.
func (k *Keeper) record(ctx context.Context, id key, at domain.Position, why string) error {
	return pgx.BeginTxFunc(ctx, k.pool, pgx.TxOptions{BeginQuery: beginChange}, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			UPDATE jobledger.generations SET error = $4 WHERE projection = $1 AND number = $2 AND position = $3 AND error <> $4`,
			id.projection, id.number, int64(at), domain.CleanText(why))
		return err
	})
}
