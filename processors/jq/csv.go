package jq

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/itchyny/gojq"

	"github.com/jobledger/jobledger/processors/export/tabular"
)

// CSV says how a mapping's values become a file: a header, and a row for each value.
type CSV struct {
	// Columns are the header, and the keys of each value.
	Columns   []string
	Delimiter string
	// Spreadsheet puts an apostrophe before text that a spreadsheet would calculate. Without it no value is altered.
	Spreadsheet bool
}

// Check refuses columns or a delimiter with which the file could not be read back.
func (c CSV) Check() error {
	if len(c.Columns) == 0 {
		return errors.New("it needs columns, such as columns: [number, unit]")
	}
	for i, column := range c.Columns {
		if slices.Contains(c.Columns[:i], column) {
			return fmt.Errorf("the column %.60q is there twice", column)
		}
	}
	r, size := utf8.DecodeRuneInString(c.Delimiter)
	if size == 0 || size != len(c.Delimiter) || strings.ContainsRune("\"\r\n\x00", r) || unicode.IsLetter(r) || unicode.IsDigit(r) {
		return fmt.Errorf(`the delimiter %.20q must be one character, and no letter, digit, quote or line break. For a tab, write "\t" in double quotes`, c.Delimiter)
	}
	return nil
}

func (e *Expression) csv(ctx context.Context, in *Input, format CSV) ([]byte, error) {
	header := make(map[string]any, len(format.Columns))
	for _, column := range format.Columns {
		header[column] = column
	}
	w := csvWriter{CSV: format}
	if err := w.row(header); err != nil {
		return nil, err
	}
	if err := e.each(ctx, in, w.row); err != nil {
		return nil, err
	}
	// Without a byte order mark, Excel takes a file for the local code page.
	if format.Spreadsheet && bytes.ContainsFunc(w.data, func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte("\uFEFF"), w.data...), nil
	}
	return w.data, nil
}

// csvWriter writes RFC 4180. encoding/csv would alter the line breaks within a value.
type csvWriter struct {
	CSV
	data []byte
	rows int // counting the header
}

func (w *csvWriter) row(value any) error {
	w.rows++
	cells, isObject := value.(map[string]any)
	if !isObject {
		return fault("each value of a map with csv must be an object", "row %d would be %s. For a row per item of a list, end with | .[]", w.rows, gojq.Preview(value))
	}
	found := 0
	for i, column := range w.Columns {
		if i > 0 {
			w.data = append(w.data, w.Delimiter...)
		}
		cell, has := cells[column]
		if has {
			found++
		}
		if err := w.cell(column, cell); err != nil {
			return err
		}
		if len(w.data) > maxOutputBytes {
			return errLargeOutput
		}
	}
	if found < len(cells) {
		unknown := slices.DeleteFunc(slices.Sorted(maps.Keys(cells)), func(key string) bool { return slices.Contains(w.Columns, key) })
		return fault("a row has a key that is no column", "%.60q, in row %d. Add it to the columns, or leave it out of the map", unknown[0], w.rows)
	}
	w.data = append(w.data, "\r\n"...)
	return nil
}

func (w *csvWriter) cell(column string, value any) error {
	if err := checkScalar(value); err != nil {
		return err
	}
	var text string
	switch value := value.(type) {
	case nil:
	case []any, map[string]any:
		return fault("a cell cannot hold a list or an object", "%s has %s in row %d. Make a text of it with join or tojson", column, gojq.Preview(value), w.rows)
	case string:
		text = value
		if w.Spreadsheet {
			text = tabular.WithoutFormulas(value, w.Delimiter)
		}
	default:
		data, err := gojq.Marshal(value)
		if err != nil {
			return err
		}
		text = string(data)
	}
	// Some readers drop the blanks around a value without quotes, and most skip a blank line.
	quoted := strings.ContainsAny(text, w.Delimiter+"\"\r\n") || strings.TrimSpace(text) != text || text == "" && len(w.Columns) == 1
	if quoted {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	w.data = append(w.data, text...)
	return nil
}
