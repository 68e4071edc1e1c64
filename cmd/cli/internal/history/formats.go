package history

import (
	"errors"
	"io"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/processors/export/tabular"
)

var historyFormats = []string{"table", "json", "csv", "xlsx"}

// historyColumns says how an item is shown: as lines for a terminal, which may
// shorten it, and as rows for a spreadsheet, which have all of it.
type historyColumns[T any] struct {
	header  []string
	lines   func(T) [][]string
	columns []tabular.Column
	rows    func(T) [][]tabular.Cell
}

func (c historyColumns[T]) list(w io.Writer, format string) terminal.List[T] {
	switch format {
	case "json":
		return terminal.JSONList[T](w)
	case "table":
		return terminal.MultiRowList(w, c.header, c.lines)
	}
	return c.sheet(w, tabular.Format(format))
}

// sheet begins with its first page, so that a command which fails at once writes nothing. Even an empty list has a page.
func (c historyColumns[T]) sheet(w io.Writer, format tabular.Format) terminal.List[T] {
	shown := terminal.SafeFor(w)
	var writer tabular.Writer
	add := func(page []T) (err error) {
		if writer == nil {
			if writer, err = tabular.NewWriter(shown, format, tabular.Table{Name: "History", Columns: c.columns}); err != nil {
				return err
			}
		}
		for _, item := range page {
			for _, row := range c.rows(item) {
				if err := writer.Write(row...); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return terminal.List[T]{Add: add, Close: func() error { return errors.Join(writer.Close(), shown.Close()) }}
}
