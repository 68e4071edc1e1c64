package query

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/jobledger/jobledger/domain"
)

// Mark is a place in the log as clients see it: "123" is the end of the commit
// at position 123, and "123.4" is its fourth event.
type Mark struct {
	Position domain.Position
	Event    int // from 1; zero for the whole commit
}

// EventMark gives the mark of the event at an index, from 0, of a commit.
func EventMark(position domain.Position, index int) Mark { return Mark{position, index + 1} }

// ParseMark reads what String wrote.
func ParseMark(text string) (Mark, error) {
	commit, event, within := strings.Cut(text, ".")
	position, err := strconv.ParseUint(commit, 10, 63)
	var number uint64
	if err == nil && within {
		number, err = strconv.ParseUint(event, 10, 31)
	}
	if err != nil || (within && number == 0) {
		return Mark{}, refuse(ErrBadInput, "%.60q is not a position or cursor that Jobledger gave out", text)
	}
	return Mark{domain.Position(position), int(number)}, nil
}

func (m Mark) String() string {
	text := strconv.FormatUint(uint64(m.Position), 10)
	if m.Event > 0 {
		text += "." + strconv.Itoa(m.Event)
	}
	return text
}

// Before reports whether the event at an index, from 0, of a commit comes after the mark.
func (m Mark) Before(position domain.Position, index int) bool {
	return position > m.Position || (position == m.Position && m.Event > 0 && index >= m.Event)
}

// Resume gives the position after which to read the log so as to miss no event after the mark.
func (m Mark) Resume() domain.Position {
	if m.Event > 0 && m.Position > 0 {
		return m.Position - 1
	}
	return m.Position
}

func compareEvents(a, b Event) int {
	return cmp.Or(cmp.Compare(a.Mark.Position, b.Mark.Position), cmp.Compare(a.Mark.Event, b.Mark.Event))
}

// open checks a request for a page whose cursors are marks.
func (p Paging) open() (length int, after Mark, err error) {
	if length, err = p.length(); err == nil && p.After != "" {
		after, err = ParseMark(p.After)
	}
	return length, after, err
}
