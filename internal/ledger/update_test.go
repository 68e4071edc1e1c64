package ledger

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
)

// conditionLog judges conditions, and remembers nothing else.
type conditionLog struct {
	Log
	head  domain.Position
	last  map[string]domain.Position
	calls int
}

func (l *conditionLog) Append(_ context.Context, entries []Entry) (receipts []Receipt, _ error) {
	l.calls++
	for _, e := range entries {
		conflict := e.Kind == Conditional && l.last[e.Stream] > e.After
		if !conflict {
			l.head++
			l.last[e.Stream] = l.head
		}
		receipts = append(receipts, Receipt{Position: l.last[e.Stream], Conflict: conflict})
	}
	return receipts, nil
}

type positionView struct{ through domain.Position }

func (v *positionView) Refresh(_ context.Context, log Log) error {
	v.through = log.(*conditionLog).head
	return nil
}

func (v *positionView) entry(stream string) Entry {
	return Entry{Stream: stream, After: v.through, Events: []domain.Event{{Fact: &domain.PurgesFenced{}}}}
}

func TestAnUpdateThatLosesItsConditionIsDecidedAgain(t *testing.T) {
	refusal := errors.New("too late")
	for name, c := range map[string]struct {
		second func(*positionView) (Entry, error)
		want   domain.Position
		err    error
	}{
		"it still holds":        {second: func(v *positionView) (Entry, error) { return v.entry("a"), nil }, want: 6},
		"nothing is left to do": {second: func(*positionView) (Entry, error) { return Entry{}, nil }},
		"it is refused":         {second: func(v *positionView) (Entry, error) { return v.entry("a"), refusal }, err: refusal},
	} {
		log := &conditionLog{head: 5, last: map[string]domain.Position{"a": 5}}
		view := &positionView{through: 4}
		position, err := Update(t.Context(), log, view, func() (Entry, error) {
			if view.through == 4 {
				return view.entry("a"), nil
			}
			return c.second(view)
		})
		assert.ErrorIs(t, err, c.err, name)
		assert.Equal(t, c.want, position, name)
		assert.Equal(t, max(c.want, 5), log.head, name)
	}
}

func TestSeveralStreamsShareEachCallAndOnlyTheLoserIsRepeated(t *testing.T) {
	log := &conditionLog{head: 5, last: map[string]domain.Position{"b": 5}}
	var written []string
	var changes []Change
	for _, stream := range []string{"a", "b", "c"} {
		view := new(positionView)
		changes = append(changes, Change{
			View:   view,
			Decide: func() (Entry, error) { return view.entry(stream), nil },
			Written: func(e Entry, _ domain.Position) bool {
				written = append(written, e.Stream)
				return false
			},
		})
	}
	require.NoError(t, UpdateAll(t.Context(), log, changes...))
	assert.Equal(t, []string{"a", "c", "b"}, written)
	assert.Equal(t, 2, log.calls)
}
