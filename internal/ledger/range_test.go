package ledger

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
)

// endlessStream has a commit at every position.
type endlessStream struct{ Log }

func (endlessStream) ReadStream(_ context.Context, _ string, after domain.Position, limit int) (page []Commit, _ error) {
	for i := range domain.Position(limit) {
		page = append(page, Commit{Position: after + 1 + i, Events: []domain.Event{}})
	}
	return page, nil
}

func TestEachLoopOverARangeYieldsAllOfIt(t *testing.T) {
	commits := Range(t.Context(), endlessStream{}, "s", 2, 5, 2)
	for range 2 {
		var positions []domain.Position
		for commit, err := range commits {
			require.NoError(t, err)
			positions = append(positions, commit.Position)
		}
		assert.Equal(t, []domain.Position{3, 4, 5}, positions)
	}
}
