package terminal

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Table lines up rows of text. It can be flushed page by page: columns only ever widen.
type Table struct {
	w      io.Writer
	header []string // until it has been written
	rows   [][]string
	widths []int
}

// NewTable starts a table. Its header, if any, is written with the first row.
func NewTable(w io.Writer, header ...string) *Table { return &Table{w: w, header: header} }

// Row adds a row. Its cells may hold any text.
func (t *Table) Row(cells ...string) {
	if header := t.header; len(header) > 0 {
		t.header = nil
		t.Row(header...)
	}
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = Line(cell)
		if i == len(t.widths) {
			t.widths = append(t.widths, 0)
		}
		t.widths[i] = max(t.widths[i], columns(row[i]))
	}
	t.rows = append(t.rows, row)
}

// Flush writes the rows added so far.
func (t *Table) Flush() error {
	var page strings.Builder
	for _, row := range t.rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", t.widths[i]-columns(cell)+2))
		}
		page.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	t.rows = nil
	_, err := io.WriteString(t.w, page.String())
	return err
}

// columns is how wide a terminal draws the text.
func columns(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

// List writes any number of items, a page at a time, without keeping them.
type List[T any] struct {
	Add func(page []T) error
	// Close ends a list that is complete.
	Close func() error
}

// PlainList returns a list that has nothing to write at its end.
func PlainList[T any](add func(page []T) error) List[T] {
	return List[T]{Add: add, Close: func() error { return nil }}
}

// MultiRowList shows each item as any number of rows.
func MultiRowList[T any](w io.Writer, header []string, rows func(T) [][]string) List[T] {
	table := NewTable(w, header...)
	add := func(page []T) error {
		for _, item := range page {
			for _, row := range rows(item) {
				table.Row(row...)
			}
		}
		return table.Flush()
	}
	return List[T]{Add: add, Close: table.Flush}
}

// JSONList writes one JSON array, with a line for each item.
func JSONList[T any](w io.Writer) List[T] {
	separator, end := "[", "[]"
	add := func(page []T) error {
		var out strings.Builder
		for _, item := range page {
			text, err := encode(item, "")
			if err != nil {
				return err
			}
			out.WriteString(separator + "\n  " + text)
			separator, end = ",", "\n]"
		}
		_, err := io.WriteString(w, out.String())
		return err
	}
	return List[T]{Add: add, Close: func() error {
		_, err := fmt.Fprintln(w, end)
		return err
	}}
}

// NewList is a table with a row for each item, or a JSON array.
func NewList[T any](w io.Writer, json bool, header []string, row func(T) []string) List[T] {
	if json {
		return JSONList[T](w)
	}
	return MultiRowList(w, header, func(item T) [][]string { return [][]string{row(item)} })
}

// WriteAll writes the items as the only page of a list.
func WriteAll[T any](list List[T], items []T) error {
	if err := list.Add(items); err != nil {
		return err
	}
	return list.Close()
}
