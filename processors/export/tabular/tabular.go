// Package tabular writes a table as CSV or as an Excel workbook, a row at a time, in memory that does not
// grow with the table. Text stays text: nothing that a user wrote becomes a formula, and nothing is cut off.
package tabular

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// Format is a kind of file. Its value is the file name's extension.
type Format string

// The formats.
const (
	CSV  Format = "csv"
	XLSX Format = "xlsx"
)

// ParseFormat reads a format's name, in any case.
func ParseFormat(name string) (Format, error) {
	if f := Format(strings.ToLower(name)); f == CSV || f == XLSX {
		return f, nil
	}
	return "", fmt.Errorf("%q is not a table format; use csv or xlsx", name)
}

// ContentType is the format's media type.
func (f Format) ContentType() string {
	if f == XLSX {
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	}
	return "text/csv; charset=utf-8"
}

// Table describes what is written.
type Table struct {
	// Name names a workbook's sheets. What Excel does not allow in such a name is replaced.
	Name    string
	Columns []Column
	// BOM starts a CSV file with a byte order mark, without which Excel misreads all but ASCII.
	// It suits a download, and not a pipe.
	BOM bool
}

// Column is a heading, and a width in characters for a workbook. Zero fits the heading.
type Column struct {
	Name  string
	Width int
}

// Writer takes the rows of one table.
type Writer interface {
	// Write adds a row, which has a cell for every column.
	Write(row ...Cell) error
	// Close completes the file. It leaves the underlying writer open.
	Close() error
}

// NewWriter starts a table on w with its headings.
func NewWriter(w io.Writer, format Format, table Table) (Writer, error) {
	if n := len(table.Columns); n == 0 || n > maxColumns {
		return nil, fmt.Errorf("a table has 1 to %d columns, not %d", maxColumns, n)
	}
	switch format {
	case CSV:
		return newCSV(w, table)
	case XLSX:
		return newWorkbook(w, table, maxRows)
	default:
		return nil, fmt.Errorf("%q is not a table format; use csv or xlsx", format)
	}
}

func (t Table) headings() []Cell {
	row := make([]Cell, len(t.Columns))
	for i, column := range t.Columns {
		row[i] = Text(column.Name)
	}
	return row
}

func (t Table) check(row []Cell) error {
	if len(row) != len(t.Columns) {
		return fmt.Errorf("a row has %d cells, but the table has %d columns", len(row), len(t.Columns))
	}
	return nil
}

type kind uint8

const (
	kindEmpty kind = iota
	kindText
	kindNumber
	kindBool
	kindTime
)

// Cell is a typed value. The zero Cell is empty.
type Cell struct {
	kind kind
	text string
	at   time.Time
}

// Text is a cell that is never read as a formula. Bytes that are not UTF-8 become U+FFFD.
func Text(s string) Cell {
	if s == "" {
		return Cell{}
	}
	return Cell{kind: kindText, text: strings.ToValidUTF8(s, "\uFFFD")}
}

// Int is a whole number.
func Int(n int64) Cell { return Cell{kind: kindNumber, text: strconv.FormatInt(n, 10)} }

// Bool is true or false.
func Bool(b bool) Cell { return Cell{kind: kindBool, text: strconv.FormatBool(b)} }

// Time is an instant, written in UTC. The zero time is an empty cell.
func Time(t time.Time) Cell {
	if t.IsZero() {
		return Cell{}
	}
	return Cell{kind: kindTime, at: t.UTC()}
}

// looksLikeFormula reports whether a spreadsheet might calculate s if it were typed in.
func looksLikeFormula(s string) bool {
	s = strings.TrimLeft(s, " \t\r\n\x00\u00A0\uFEFF")
	return strings.IndexAny(s[:min(len(s), 3)], "=+-@＝＋－＠") == 0
}
