package tabular

import (
	"bufio"
	"cmp"
	"io"
	"strings"
	"time"
)

// csvWriter writes RFC 4180. Text is always quoted and nothing else is, which is all the typing that CSV has:
// readers that honour it keep the zeros of "000123". encoding/csv cannot quote that way.
type csvWriter struct {
	out   *bufio.Writer
	table Table
	line  []byte
}

func newCSV(w io.Writer, table Table) (*csvWriter, error) {
	c := &csvWriter{out: bufio.NewWriterSize(w, 64<<10), table: table}
	if table.BOM {
		if _, err := c.out.WriteString("\uFEFF"); err != nil {
			return nil, err
		}
	}
	return c, c.Write(table.headings()...)
}

func (c *csvWriter) Write(row ...Cell) error {
	if err := c.table.check(row); err != nil {
		return err
	}
	line := c.line[:0]
	for i, cell := range row {
		if i > 0 {
			line = append(line, ',')
		}
		switch cell.kind {
		case kindText:
			line = appendQuoted(line, cell.text)
		case kindTime:
			line = cell.at.AppendFormat(line, time.RFC3339Nano)
		default:
			line = append(line, cell.text...)
		}
	}
	if len(line) == 0 {
		line = append(line, `""`...) // readers skip a blank line
	}
	line = append(line, "\r\n"...)
	c.line = line
	_, err := c.out.Write(line)
	return err
}

func (c *csvWriter) Close() error { return c.out.Flush() }

func appendQuoted(line []byte, text string) []byte {
	line = append(line, '"')
	line = append(line, strings.ReplaceAll(WithoutFormulas(text, ","), `"`, `""`)...)
	return append(line, '"')
}

// WithoutFormulas puts an apostrophe before whatever a spreadsheet would calculate in a cell of a CSV file with that
// delimiter. That is at the start of the text, and wherever an Excel that expects another delimiter starts a new cell:
// after a semicolon, as in much of Europe, and after a comma in a file that has none between its cells.
func WithoutFormulas(text, delimiter string) string {
	breaks := ";"
	if delimiter != "," {
		breaks = ";,"
	}
	if !looksLikeFormula(text) && !strings.ContainsAny(text, breaks) {
		return text
	}
	var safe strings.Builder
	for text != "" {
		end := cmp.Or(strings.IndexAny(text, breaks)+1, len(text))
		if looksLikeFormula(text[:end]) {
			safe.WriteByte('\'')
		}
		safe.WriteString(text[:end])
		text = text[end:]
	}
	return safe.String()
}
