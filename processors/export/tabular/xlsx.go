package tabular

import (
	"archive/zip"
	"bufio"
	"compress/flate"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"
)

// Excel's limits.
const (
	maxRows    = 1 << 20
	maxColumns = 1 << 14
	maxCell    = 32767 // UTF-16 units
	maxDigits  = 15
)

// The styles, by their place in the styles part.
const (
	styleText    = `1`
	styleTime    = `2`
	styleHeading = `3`
)

// workbook compresses each row straight into the archive, where spreadsheet libraries assemble the whole
// archive first. Rows that do not fit into a sheet go on in the next.
type workbook struct {
	archive      *zip.Writer
	sheet        *bufio.Writer
	table        Table
	rowsPerSheet int
	sheets, rows int
	line         []byte
}

func newWorkbook(w io.Writer, table Table, rowsPerSheet int) (*workbook, error) {
	b := &workbook{archive: zip.NewWriter(w), table: table, rowsPerSheet: rowsPerSheet}
	b.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	return b, b.startSheet()
}

func (b *workbook) Write(row ...Cell) error {
	if err := b.table.check(row); err != nil {
		return err
	}
	if b.rows == b.rowsPerSheet {
		if err := b.endSheet(); err != nil {
			return err
		}
		if err := b.startSheet(); err != nil {
			return err
		}
	}
	return b.writeRow(row, styleText)
}

func (b *workbook) Close() error {
	if err := b.endSheet(); err != nil {
		return err
	}
	for _, p := range parts(b.table.Name, b.sheets) {
		w, err := b.archive.Create(p.path)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, declaration+p.xml); err != nil {
			return err
		}
	}
	return b.archive.Close()
}

func (b *workbook) startSheet() error {
	b.sheets, b.rows = b.sheets+1, 0
	w, err := b.archive.Create(fmt.Sprintf("xl/worksheets/sheet%d.xml", b.sheets))
	if err != nil {
		return err
	}
	b.sheet = bufio.NewWriterSize(w, 64<<10)
	if _, err := b.sheet.WriteString(sheetStart(b.table.Columns)); err != nil {
		return err
	}
	return b.writeRow(b.table.headings(), styleHeading)
}

func (b *workbook) endSheet() error {
	const end = `</sheetData><autoFilter ref="A1:%s%d"/></worksheet>`
	if _, err := fmt.Fprintf(b.sheet, end, appendColumn(nil, len(b.table.Columns)-1), b.rows); err != nil {
		return err
	}
	return b.sheet.Flush()
}

// writeRow lets a text that is too long for its cell go on in cells to the right of the table.
// Each piece names the column of the next.
func (b *workbook) writeRow(row []Cell, textStyle string) error {
	row = row[:len(row):len(row)] // so that appending leaves the caller's array alone
	line := append(strconv.AppendInt(append(b.line[:0], `<row r="`...), int64(b.rows+1), 10), `">`...)
	for i := 0; i < len(row); i++ {
		cell := row[i].forExcel()
		if cell.kind == kindEmpty {
			continue
		}
		if _, rest := cut(cell.text, maxCell); rest != "" {
			if len(row) == maxColumns {
				return fmt.Errorf("row %d holds more text than fits into a row of a workbook; use csv", b.rows+1)
			}
			note := " [continued in column " + string(appendColumn(nil, len(row))) + "]"
			head, rest := cut(cell.text, maxCell-len(note))
			cell.text = head + note
			row = append(row, Cell{kind: kindText, text: rest})
		}
		line = strconv.AppendInt(appendColumn(append(line, `<c r="`...), i), int64(b.rows+1), 10)
		line = appendValue(line, cell, textStyle)
	}
	line = append(line, `</row>`...)
	b.line = line
	b.rows++
	_, err := b.sheet.Write(line)
	return err
}

// forExcel turns into text what Excel would round or cannot show.
func (c Cell) forExcel() Cell {
	switch {
	case c.kind == kindNumber && len(c.text) > maxDigits && len(strings.Trim(c.text, "-0")) > maxDigits:
		return Text(c.text)
	case c.kind == kindTime && (c.at.Year() <= 1900 || c.at.Year() > 9999):
		return Text(c.at.Format(time.RFC3339Nano))
	default:
		return c
	}
}

// appendValue completes a cell whose reference has just been written.
func appendValue(line []byte, cell Cell, textStyle string) []byte {
	switch cell.kind {
	case kindText:
		line = append(append(append(line, `" s="`...), textStyle...), `" t="inlineStr"><is><t xml:space="preserve">`...)
		return append(appendEscaped(line, cell.text), `</t></is></c>`...)
	case kindTime:
		const daysBefore1970, millisecondsPerDay = 25569, 24 * 60 * 60 * 1000
		days := daysBefore1970 + float64(cell.at.UnixMilli())/millisecondsPerDay
		line = strconv.AppendFloat(append(line, `" s="`+styleTime+`"><v>`...), days, 'f', -1, 64)
	case kindBool:
		line = append(line, `" t="b"><v>0`...)
		if cell.text == "true" {
			line[len(line)-1] = '1'
		}
	default:
		line = append(append(line, `"><v>`...), cell.text...)
	}
	return append(line, `</v></c>`...)
}

// appendEscaped writes the characters that XML forbids as _xHHHH_, which Excel reads back as they were.
func appendEscaped(line []byte, text string) []byte {
	for i, r := range text {
		switch {
		case r == '<', r == '>', r == '&', r == '"', r == '\r':
			line = append(strconv.AppendInt(append(line, "&#"...), int64(r), 10), ';')
		case r < ' ' && r != '\t' && r != '\n', r == 0xFFFE, r == 0xFFFF, r == '_' && looksEscaped(text[i:]):
			line = fmt.Appendf(line, "_x%04X_", r)
		default:
			line = utf8.AppendRune(line, r)
		}
	}
	return line
}

// looksEscaped does not ask for the closing underscore, which an escape that follows would supply.
func looksEscaped(s string) bool {
	return len(s) > 6 && s[1] == 'x' && strings.Trim(s[2:6], "0123456789abcdefABCDEF") == ""
}

// cut splits s between characters, after at most the given number of UTF-16 units.
func cut(s string, units int) (head, rest string) {
	if len(s) > units {
		for i, r := range s {
			units -= utf16.RuneLen(r)
			if units < 0 {
				return s[:i], s[i:]
			}
		}
	}
	return s, ""
}

// appendColumn writes the letters of a column, counted from zero.
func appendColumn(line []byte, column int) []byte {
	if column >= 26 {
		line = appendColumn(line, column/26-1)
	}
	return append(line, byte('A'+column%26))
}
