package intake

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/domain"
)

const maxIDs = 10_000

// ErrIDsAndFilter refuses a selection that has both.
var ErrIDsAndFilter = errors.New("name jobs by id or by a filter, not by both")

// CheckSelection says why a command, or the preview of one, may not be given for a selection.
func CheckSelection(s domain.Selection) error {
	trimmed := s.Filter
	trimmed.Search = strings.TrimSpace(trimmed.Search) // a blank is in nearly every error
	switch {
	case len(s.IDs) == 0 && trimmed.Empty():
		return errors.New("name jobs by id or by a filter; an empty filter would mean every job")
	case len(s.IDs) > 0 && !s.Filter.Empty():
		return ErrIDsAndFilter
	case len(s.IDs) > maxIDs:
		return fmt.Errorf("%d ids are named; the limit is %d. Use a filter", len(s.IDs), maxIDs)
	}
	return nil
}
