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
type List[T any] interface {
	Add(page []T) error
	// Close ends a list that is complete.
	Close() error
}

// TableList shows each item as a row.
func TableList[T any](w io.Writer, header []string, row func(T) []string) List[T] {
	return MultiRowList(w, header, func(item T) [][]string { return [][]string{row(item)} })
}

// MultiRowList shows each item as any number of rows.
func MultiRowList[T any](w io.Writer, header []string, rows func(T) [][]string) List[T] {
	return tableList[T]{NewTable(w, header...), rows}
}

type tableList[T any] struct {
	table *Table
	rows  func(T) [][]string
}

func (l tableList[T]) Add(page []T) error {
	for _, item := range page {
		for _, row := range l.rows(item) {
			l.table.Row(row...)
		}
	}
	return l.table.Flush()
}

func (tableList[T]) Close() error { return nil }

// JSONList writes one JSON array, with a line for each item.
func JSONList[T any](w io.Writer) List[T] { return &jsonList[T]{w: w, separator: "["} }

type jsonList[T any] struct {
	w         io.Writer
	separator string
}

func (l *jsonList[T]) Add(page []T) error {
	var out strings.Builder
	for _, item := range page {
		text, err := encode(item, "")
		if err != nil {
			return err
		}
		out.WriteString(l.separator + "\n  " + text)
		l.separator = ","
	}
	_, err := io.WriteString(l.w, out.String())
	return err
}

func (l *jsonList[T]) Close() error {
	end := "\n]"
	if l.separator == "[" {
		end = "[]"
	}
	_, err := fmt.Fprintln(l.w, end)
	return err
}

// NewList is a table, or a JSON array.
func NewList[T any](w io.Writer, json bool, header []string, row func(T) []string) List[T] {
	if json {
		return JSONList[T](w)
	}
	return TableList(w, header, row)
}

// WriteAll writes the items as the only page of a list.
func WriteAll[T any](list List[T], items []T) error {
	if err := list.Add(items); err != nil {
		return err
	}
	return list.Close()
}
