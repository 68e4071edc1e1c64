package query

import (
	"math"
	"slices"

	"github.com/jobledger/jobledger/domain"
)

// order is how a statement goes through a list.
type order struct {
	beyond    string // the operator that holds for a key past the cursor
	direction string // for ORDER BY
}

var (
	ascending  = order{">", "ASC"}
	descending = order{"<", "DESC"}
)

// order returns the way through a list that has an order of its own.
func (p Paging) order(own order) order {
	if p.Reverse == (own == ascending) {
		return descending
	}
	return ascending
}

// openIn is open for a list that can be reversed. Without a cursor, from lies before the list's first item.
func (p Paging) openIn(own order) (length int, from Mark, o order, err error) {
	length, from, err = p.open()
	o = p.order(own)
	if p.After == "" && o == descending {
		from.Position = math.MaxInt64
	}
	return length, from, o, err
}

// EventsBackwards returns a reversed page of a list of events, though the ledger can only be read forwards.
// First is the list's first page, list reads further ones, and no event lies past the position end.
// It halves the range of positions until the page is full, so it reads some twenty pages however long the list is.
func EventsBackwards(paging Paging, first Page[Event], end domain.Position, list func(Paging) (Page[Event], error)) (Page[Event], error) {
	length, cursor, _, err := paging.openIn(ascending)
	if err != nil || len(first.Items) == 0 {
		return Page[Event]{}, err
	}
	var found []Event // newest first
	limit := Event{Mark: cursor}
	// take adds a page's events up to the limit, if it has them all.
	take := func(page Page[Event]) bool {
		n, _ := slices.BinarySearchFunc(page.Items, limit, compareEvents)
		if page.More && n == len(page.Items) {
			return false
		}
		for _, e := range slices.Backward(page.Items[:n]) {
			found = append(found, e)
			limit = e
		}
		return true
	}
	if take(first) {
		return NewPage(found, length, eventCursor), nil
	}
	// The events that the page still lacks lie after low, and up to high.
	low, high := first.Items[0].Mark.Position-1, min(end, cursor.Position)
	for len(found) <= length && low < high {
		middle := low + (high-low)/2
		page, err := list(Paging{First: min(max(length+1, DefaultPage), MaxPage), After: Mark{Position: middle}.String()})
		// The last position cannot be halved, and its commit may have more events than a page.
		for err == nil && middle == high-1 && page.More && compareEvents(page.Items[len(page.Items)-1], limit) < 0 {
			read := page.Items
			page, err = list(Paging{First: MaxPage, After: page.End})
			page.Items = append(read, page.Items...)
		}
		switch {
		case err != nil:
			return Page[Event]{}, err
		case take(page):
			high = middle
		default:
			low = middle
		}
	}
	return NewPage(found, length, eventCursor), nil
}
