// Package rows reads CSV files as people and spreadsheets save them. It alters no value,
// and where a file could be read in two ways it returns an error that names the row.
package rows

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/internal/charset"
)

const (
	// delimiters are tried in this order, unless a file names its own.
	delimiters  = ",;\t|"
	maxRowBytes = 1 << 20
)

// Row is a row that is not empty.
type Row struct {
	Place
	Cells []string
}

// Place is where a row begins. A spreadsheet and a text editor count differently, since a value may have several lines.
type Place struct{ Row, Line int }

func (p Place) String() string {
	if p.Row == p.Line {
		return fmt.Sprintf("row %d", p.Row)
	}
	return fmt.Sprintf("row %d (line %d)", p.Row, p.Line)
}

// file is a file's text, without Excel's line that names the delimiter.
type file struct {
	text       string
	firstLine  int
	delimiters string // that it may have
}

var sepLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|:^~ ])"?[,;\t ]*(\r\n|\r|\n)`)

// open adds otherwise to the advice for text that is in another encoding than it should be.
func open(data []byte, charsetLabel, otherwise string) (file, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) {
		return file{}, errors.New("this is a workbook, such as xlsx or xls, or a ZIP archive. Save the sheet as CSV UTF-8")
	}
	text, err := charset.Decode(data, charsetLabel)
	if err != nil {
		return file{}, fmt.Errorf("%w%s", err, otherwise)
	}
	text = strings.TrimSuffix(text, "\x1A") // DOS's mark for the end of a file
	if sep := sepLine.FindStringSubmatch(text); sep != nil {
		return file{text: text[len(sep[0]):], firstLine: 2, delimiters: sep[1]}, nil
	}
	return file{text: text, firstLine: 1, delimiters: delimiters}, nil
}

// scanner reads a file's rows with one delimiter.
type scanner struct {
	input  *input
	csv    *csv.Reader
	offset int    // in the text
	at     Place  // of the offset
	source string // of the last row, as it is written
}

func (f file) scan(delimiter rune) *scanner {
	s := &scanner{input: &input{text: f.text}, at: Place{Row: 1, Line: f.firstLine}}
	s.csv = csv.NewReader(s.input)
	s.csv.Comma = delimiter
	s.csv.FieldsPerRecord = -1
	s.csv.LazyQuotes = true // for 5" pipe. What else it lets through, unquote refuses.
	return s
}

// next returns the next row that is not empty, or io.EOF.
func (s *scanner) next() (Row, error) {
	for {
		row, err := s.record()
		if err != nil || slices.ContainsFunc(row.Cells, hasValue) {
			return row, err
		}
	}
}

func hasValue(cell string) bool { return strings.TrimSpace(cell) != "" }

func (s *scanner) record() (Row, error) {
	rest := s.input.text[s.offset:]
	gap := rest[:len(rest)-len(strings.TrimLeft(rest, "\r\n"))]
	s.at.Row += lineBreaks(gap)
	s.at.Line += lineBreaks(gap)
	s.offset += len(gap)
	row := Row{Place: s.at}

	s.input.end = s.offset + maxRowBytes
	cells, err := s.csv.Read()
	if errors.Is(err, errLongRow) {
		return row, fmt.Errorf("%s is longer than the limit of %d MiB. Look there for a quote that is not closed", row.Place, maxRowBytes>>20)
	}
	if err != nil {
		return row, err
	}
	s.source = strings.TrimRight(s.input.text[s.offset:s.csv.InputOffset()], "\r\n")
	s.offset += len(s.source)
	s.at.Line += lineBreaks(s.source)
	row.Cells = cells
	return row, unquote(row, s.source)
}

func lineBreaks(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}

// unquote checks a row's quoted cells against its source, and gives them back the line breaks that they have there.
func unquote(row Row, source string) error {
	if !strings.Contains(source, `"`) {
		return nil
	}
	for i, cell := range row.Cells {
		written := cell
		switch {
		case strings.HasPrefix(source, `"`):
			written = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			if len(source) < len(written) || strings.ReplaceAll(source[:len(written)], "\r", "\n") != written {
				return fmt.Errorf("%s, column %d: %s", row.Place, i+1, quoteFault(source))
			}
			row.Cells[i] = strings.ReplaceAll(source[1:len(written)-1], `""`, `"`)
		case strings.HasPrefix(strings.TrimLeft(cell, " "), `"`):
			return fmt.Errorf("%s, column %d: a space stands before the opening quote. Remove it, or put it inside the quotes", row.Place, i+1)
		}
		source = source[min(len(written)+1, len(source)):]
	}
	return nil
}

func quoteFault(source string) string {
	if strings.Contains(strings.ReplaceAll(source[1:], `""`, ""), `"`) {
		return `a value in quotes goes on after its closing quote, or has none. Inside such a value, write a quote as ""`
	}
	return "a quote is opened and never closed. The file may have been cut off"
}

var errLongRow = errors.New("the row is too long")

// input gives a text with LF for every CR, since encoding/csv takes no CR for the end of a line and drops that of CR LF.
type input struct {
	text   string
	offset int
	end    int // beyond which the present row may not go
}

func (in *input) Read(p []byte) (int, error) {
	switch {
	case in.offset == len(in.text):
		return 0, io.EOF
	case in.offset > in.end:
		return 0, errLongRow
	}
	n := copy(p, in.text[in.offset:min(in.end+1, len(in.text))])
	in.offset += n
	for i, b := range p[:n] {
		if b == '\r' {
			p[i] = '\n'
		}
	}
	return n, nil
}
