package rows

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	maxTitleRows = 100 // above the header, not counting empty ones
	maxColumns   = 1000
	maxNameBytes = 256
)

const declareCharset = `, or declare its encoding in the content type, as in "text/csv; charset=windows-1252"`

// Table is the rows below a header.
type Table struct {
	// Names is the header's cells without padding. Columns without a name are left out, and hold no value.
	Names []string
	// Key is the index in Names of the column by which the header was found.
	Key int

	rows   *scanner
	header Row
	first  Row    // of the rows below it
	others string // the delimiters that a header of one column leaves possible
}

// Open finds a file's header, which is the first row that has the column, in any case and with any padding.
func Open(data []byte, charsetLabel, column string) (*Table, error) {
	f, err := open(data, charsetLabel, declareCharset)
	if err != nil {
		return nil, err
	}
	var t *Table
	for _, delimiter := range f.delimiters {
		rows := f.scan(delimiter)
		header, found := findHeader(rows, column)
		if found && (t == nil || isBetter(header, t.header)) {
			t = &Table{rows: rows, header: header}
		}
	}
	if t == nil {
		return nil, f.noHeader(column)
	}
	if len(t.header.Cells) == 1 {
		t.others = f.delimiters
	}
	return t, t.readNames(column)
}

func findHeader(rows *scanner, column string) (Row, bool) {
	for range maxTitleRows + 1 {
		row, err := rows.next()
		if err != nil {
			break
		}
		if slices.ContainsFunc(row.Cells, func(cell string) bool { return SameName(cell, column) }) {
			return row, true
		}
	}
	return Row{}, false
}

func isBetter(header, than Row) bool {
	return header.Line < than.Line || header.Line == than.Line && len(header.Cells) > len(than.Cells)
}

func (f file) noHeader(column string) error {
	var widest Row
	var fault error
	for _, delimiter := range f.delimiters {
		rows := f.scan(delimiter)
		for range maxTitleRows + 1 {
			row, err := rows.next()
			if len(row.Cells) > len(widest.Cells) {
				widest = row
				fault = err
			}
			if err != nil {
				break
			}
		}
	}
	switch {
	case fault != nil:
		return fault
	case strings.TrimSpace(f.text) == "":
		return errors.New("the file is empty")
	}
	missing := fmt.Sprintf("the file has no header with the column %q, at its top or below a title of up to %d rows", column, maxTitleRows)
	if widest.Cells == nil {
		return errors.New(missing)
	}
	return fmt.Errorf("%s. The widest there is %s, with %.40q", missing, widest.Place, widest.Cells[:min(len(widest.Cells), 20)])
}

// SameName reports whether two names of columns differ only in case and padding.
func SameName(a, b string) bool { return strings.EqualFold(trim(a), trim(b)) }

// trim also removes the byte order mark that a file brings along when it is appended to another.
func trim(name string) string {
	return strings.TrimFunc(name, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
}

func (t *Table) readNames(column string) error {
	for i, cell := range t.header.Cells {
		name := trim(cell)
		t.header.Cells[i] = name
		if SameName(name, column) {
			name, t.Key = column, len(t.Names)
		}
		switch {
		case name == "":
			continue
		case len(t.Names) == maxColumns:
			return fmt.Errorf("the header, %s, has more columns than the limit of %d", t.header.Place, maxColumns)
		case len(name) > maxNameBytes:
			return fmt.Errorf("the header, %s, has a name of %d bytes in column %d; the limit is %d", t.header.Place, len(name), i+1, maxNameBytes)
		case slices.Contains(t.Names, name):
			return fmt.Errorf("the header, %s, has the column %q twice. Rename or remove one", t.header.Place, name)
		}
		t.Names = append(t.Names, name)
	}
	return nil
}

// Each calls visit for every row, with a cell for each of Names. It leaves out empty rows and
// repeats of the header. An error may come after any number of rows, and refuses them all.
func (t *Table) Each(visit func(Row) error) error {
	var last Row
	totals := totals{key: t.Key}
	for {
		row, err := t.rows.next()
		switch {
		case errors.Is(err, io.EOF):
			return t.checkEnd(last)
		case err != nil:
			return err
		case slices.EqualFunc(row.Cells, t.header.Cells, SameName):
			continue
		}
		if last.Cells == nil && !slices.ContainsFunc(row.Cells, isData) {
			return fmt.Errorf("%s looks like units or a line under the header. Remove it", row.Place)
		}
		if err := t.checkWidth(row); err != nil {
			return err
		}
		if last, err = t.named(row); err != nil {
			return err
		}
		if totals.next(last.Cells) {
			return fmt.Errorf("%s looks like a total of the rows above it. Save the file without totals, or if the row is data, send it by itself as JSON", row.Place)
		}
		if err := visit(last); err != nil {
			return err
		}
	}
}

// unitOrLine matches what stands under a column's name without being data: nothing, dashes, or a unit in brackets.
var unitOrLine = regexp.MustCompile(`^\s*([-–—=]*|\[\D*\]|\(\D*\))\s*$`)

func isData(cell string) bool { return !unitOrLine.MatchString(cell) }

// checkWidth lets rows end in more delimiters than the header only if all do. In a single
// row, that is how a delimiter inside a value shows when the last column is empty.
func (t *Table) checkWidth(row Row) error {
	if t.first.Cells == nil {
		t.first = row
	}
	width, wanted := len(row.Cells), len(t.header.Cells)
	switch {
	case width < wanted && slices.ContainsFunc(t.header.Cells[width:], hasValue):
		return fmt.Errorf("%s ends before the column %q of the header, %s. Complete it, or remove it if it is no data; if it is the last, the file may have been cut off",
			row.Place, t.header.Cells[width+slices.IndexFunc(t.header.Cells[width:], hasValue)], t.header.Place)
	case width > wanted && (width != len(t.first.Cells) || slices.ContainsFunc(row.Cells[wanted:], hasValue)):
		return t.tooWide(row)
	case width < len(t.first.Cells) && len(t.first.Cells) > wanted:
		return t.tooWide(t.first)
	case width == 1 && !strings.HasPrefix(t.rows.source, `"`) && strings.ContainsAny(row.Cells[0], t.others):
		return fmt.Errorf("%s has several values, and the header, %s, has one column. If it is one value, put it in quotes", row.Place, t.header.Place)
	}
	return nil
}

func (t *Table) tooWide(row Row) error {
	return fmt.Errorf("%s has %d columns, and the header, %s, has %d. Put a value that holds %q in quotes",
		row.Place, len(row.Cells), t.header.Place, len(t.header.Cells), t.rows.csv.Comma)
}

// named returns a row with only the cells whose columns have a name.
func (t *Table) named(row Row) (Row, error) {
	cells := make([]string, 0, len(t.Names))
	for i, cell := range row.Cells[:min(len(row.Cells), len(t.header.Cells))] {
		switch {
		case t.header.Cells[i] != "":
			cells = append(cells, cell)
		case hasValue(cell):
			return row, fmt.Errorf("%s has a value in column %d, which has no name in the header, %s. Name the column, or remove it", row.Place, i+1, t.header.Place)
		}
	}
	if SameName(cells[t.Key], t.Names[t.Key]) {
		return row, fmt.Errorf("%s is a second header, and differs from the first, %s. Send each table as a file of its own", row.Place, t.header.Place)
	}
	return Row{row.Place, cells}, nil
}

func (t *Table) checkEnd(last Row) error {
	switch {
	case last.Cells == nil:
		return fmt.Errorf("the file has a header, %s, and no rows below it", t.header.Place)
	case len(last.Cells) > 1 && labelAndNumbers.MatchString(strings.Join(last.Cells, " ")):
		return fmt.Errorf("%s, the last, looks like a row of totals. Remove it, or if it is data, send it by itself as JSON", last.Place)
	}
	return nil
}
