package query

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
)

func TestEventsBackwardsFindsEveryPageInFewReads(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var all []Event
	var position domain.Position
	for n := range 3000 { // bursts, long gaps, and commits that are longer than any page
		position += 1 + domain.Position(random.IntN(1+1_000_000*(n%100/99)))
		for i := range 1 + random.IntN(4) + 1500*(n%1000/999) {
			all = append(all, Event{Mark: EventMark(position, i)})
		}
	}
	reads := 0
	list := func(paging Paging) (Page[Event], error) {
		reads++
		_, after, err := paging.open()
		from, _ := slices.BinarySearchFunc(all, after, func(e Event, after Mark) int {
			if after.Before(e.Mark.Position, e.Mark.Event-1) {
				return 1
			}
			return -1
		})
		return NewPage(slices.Clone(all[from:min(len(all), from+MaxPage+1)]), cmp.Or(paging.First, DefaultPage), eventCursor), err
	}
	first, _ := list(Paging{})
	for _, length := range []int{37, MaxPage} {
		var found []Event
		for page := (Page[Event]{More: true}); page.More; {
			var err error
			reads = 0
			page, err = EventsBackwards(Paging{First: length, After: page.End, Reverse: true}, first, position+5, list)
			require.NoError(t, err)
			require.LessOrEqual(t, reads, 30)
			require.True(t, len(page.Items) == length || !page.More)
			found = append(found, page.Items...)
		}
		slices.Reverse(found)
		require.Equal(t, all, found)
	}
}
