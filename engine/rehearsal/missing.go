package rehearsal

import (
	"errors"
	"fmt"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/projections/query"
)

// loaded is a part of a job's history, or the reason why that is missing.
type loaded[T any] struct {
	value   T
	missing error
}

// loadEach loads something for each job. If a part of the history is missing, it finds out whose that is.
func loadEach[T any](jobs []*query.Job, load func([]*query.Job) ([]T, error)) ([]loaded[T], error) {
	values, err := load(jobs)
	err = unknownIfMissing(err)
	switch {
	case err == nil:
		all := make([]loaded[T], len(jobs))
		for i := range all {
			all[i].value = values[i]
		}
		return all, nil
	case !isUnknown(err):
		return nil, err
	case len(jobs) == 1:
		return []loaded[T]{{missing: err}}, nil
	}
	first, err := loadEach(jobs[:len(jobs)/2], load)
	if err != nil {
		return nil, err
	}
	second, err := loadEach(jobs[len(jobs)/2:], load)
	return append(first, second...), err
}

// unknownIfMissing turns an error that says that a part of the history is gone into a verdict.
func unknownIfMissing(err error) error {
	switch {
	case errors.Is(err, history.ErrUnreadable), errors.Is(err, history.ErrNoStore):
		return unknownf("its history is in cold storage: %w", err)
	case ledger.IsLost(err):
		return unknownf("its history is incomplete: %w", err)
	}
	return err
}

// unknown is an error that says why a job cannot be judged. It quotes no payload.
type unknown struct{ error }

func unknownf(format string, args ...any) error { return unknown{fmt.Errorf(format, args...)} }

func isUnknown(err error) bool {
	_, is := errors.AsType[unknown](err)
	return is
}
