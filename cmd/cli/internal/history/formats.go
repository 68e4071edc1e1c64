package history

import (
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
	return &historySheet[T]{rows: c.rows, open: func() (tabular.Writer, error) {
		return tabular.NewWriter(w, tabular.Format(format), tabular.Table{Name: "History", Columns: c.columns})
	}}
}

// historySheet begins with its first page, so that a command which fails at once writes nothing.
type historySheet[T any] struct {
	rows   func(T) [][]tabular.Cell
	open   func() (tabular.Writer, error)
	writer tabular.Writer
}

func (s *historySheet[T]) Add(page []T) (err error) {
	if s.writer == nil {
		if s.writer, err = s.open(); err != nil {
			return err
		}
	}
	for _, item := range page {
		for _, row := range s.rows(item) {
			if err := s.writer.Write(row...); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *historySheet[T]) Close() error {
	if err := s.Add(nil); err != nil {
		return err
	}
	return s.writer.Close()
}
