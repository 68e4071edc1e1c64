package intake

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/domain"
)

const maxIDs = 10_000

// CheckSelection says why a command, or the preview of one, may not be given for a selection.
func CheckSelection(s domain.Selection) error {
	trimmed := s.Filter
	trimmed.Search = strings.TrimSpace(trimmed.Search) // a blank is in nearly every error
	switch {
	case len(s.IDs) == 0 && trimmed.Empty():
		return errors.New("name jobs by id or by a filter; an empty filter would mean every job")
	case s.IDs != nil && !s.Filter.Empty(): // a list that came out empty must not widen into all that the filter matches
		return errors.New("name jobs by id or by a filter, not by both")
	case len(s.IDs) > maxIDs:
		return fmt.Errorf("%d ids are named; the limit is %d. Use a filter", len(s.IDs), maxIDs)
	}
	for _, state := range s.Filter.States {
		if !slices.Contains(domain.States(), state) {
			return fmt.Errorf("there is no state %.60q. The states are %s", state, domain.States())
		}
	}
	return nil
}
