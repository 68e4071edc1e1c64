package tabular

import (
	"bufio"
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

// appendQuoted puts an apostrophe before whatever a spreadsheet would calculate: at the start of the text,
// and after a semicolon, where Excel starts a new cell in much of Europe.
func appendQuoted(line []byte, text string) []byte {
	line = append(line, '"')
	for part := range strings.SplitAfterSeq(text, ";") {
		if looksLikeFormula(part) {
			line = append(line, '\'')
		}
		line = append(line, strings.ReplaceAll(part, `"`, `""`)...)
	}
	return append(line, '"')
}
