package retention

import (
	"context"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// A purged job keeps its rows in the read models. So that a run does not look at all those, retention notes for each type the
// latest job that it has passed, and lists as pending the passed jobs that it is not done with, such as unfinished or held ones.

// loadProgress reads the progress, and makes the passed jobs pending again that have been reindexed since.
func (s *sweep) loadProgress(ctx context.Context) error {
	projections, err := s.opts.Reads.Projections(ctx)
	if err != nil {
		return err
	}
	jobs := slices.IndexFunc(projections, func(p query.Projection) bool { return p.Name == query.JobsProjection })
	if jobs < 0 {
		return query.ErrStopped
	}
	if s.progress, err = s.history.Progress(ctx, projections[jobs].Generation); err != nil {
		return err
	}
	for {
		reindexed, err := s.opts.Reads.Reindexed(ctx, s.progress.Reindexed)
		if err != nil || len(reindexed) == 0 {
			return err
		}
		var passed []domain.Position
		for _, job := range reindexed {
			s.progress.Reindexed = max(s.progress.Reindexed, job.At)
			if job.Position <= s.progress.Types[job.Type] {
				passed = append(passed, job.Position)
			}
		}
		if err := s.saveProgress(ctx, passed, nil); err != nil {
			return err
		}
	}
}

func (s *sweep) saveProgress(ctx context.Context, add, remove []domain.Position) error {
	saved, err := s.history.SaveProgress(ctx, s.progress, add, remove)
	if err == nil && !saved {
		return errOvertaken
	}
	return err
}

// expired sweeps the streams that the read models nominate.
func (s *sweep) expired(ctx context.Context, toForget bool) error {
	rules := s.rulesWhere(func(rule query.Expiry) bool { return rule.Forget || !toForget })
	if len(rules) == 0 {
		return nil
	}
	visit := func(jobs []domain.Position) error {
		streams, err := s.opts.Reads.Expired(ctx, rules, toForget, jobs)
		if err != nil {
			return err
		}
		return s.streams(ctx, streams)
	}
	if err := s.eachPending(ctx, visit); err != nil {
		return err
	}
	for _, rule := range rules {
		if err := s.eachNew(ctx, rule, visit); err != nil {
			return err
		}
	}
	return nil
}

// advance passes the jobs that are old enough, of the types that a task has just dealt with.
func (s *sweep) advance(ctx context.Context, dealtWith func(query.Expiry) bool) error {
	err := s.eachPending(ctx, func(jobs []domain.Position) error {
		done, _, err := s.opts.Reads.Retired(ctx, jobs)
		if err != nil || len(done) == 0 {
			return err
		}
		return s.saveProgress(ctx, nil, done)
	})
	if err != nil {
		return err
	}
	for _, rule := range s.rulesWhere(dealtWith) {
		err := s.eachNew(ctx, rule, func(jobs []domain.Position) error {
			_, pending, err := s.opts.Reads.Retired(ctx, jobs)
			if err != nil {
				return err
			}
			s.progress.Types[rule.Type] = jobs[len(jobs)-1]
			return s.saveProgress(ctx, pending, nil)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// rulesWhere returns rules in the order of their types.
func (s *sweep) rulesWhere(wanted func(query.Expiry) bool) (rules []query.Expiry) {
	for _, jobType := range slices.Sorted(maps.Keys(s.rules)) {
		if wanted(s.rules[jobType]) {
			rules = append(rules, s.rules[jobType])
		}
	}
	return rules
}

func (s *sweep) eachPending(ctx context.Context, visit func([]domain.Position) error) error {
	return eachPage(0, func(after domain.Position) ([]domain.Position, error) { return s.history.Pending(ctx, after) }, visit)
}

// eachNew visits a type's jobs that have not been passed, and were created long enough ago to be past their retention.
func (s *sweep) eachNew(ctx context.Context, rule query.Expiry, visit func([]domain.Position) error) error {
	return eachPage(s.progress.Types[rule.Type], func(after domain.Position) ([]domain.Position, error) { return s.opts.Reads.OldJobs(ctx, rule, after) }, visit)
}

func eachPage(after domain.Position, read func(after domain.Position) ([]domain.Position, error), visit func([]domain.Position) error) error {
	for {
		page, err := read(after)
		if err != nil || len(page) == 0 {
			return err
		}
		if err := visit(page); err != nil {
			return err
		}
		after = page[len(page)-1]
	}
}
