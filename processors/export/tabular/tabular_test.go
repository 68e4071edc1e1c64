package tabular

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

var pair = Table{Name: "Jobs", Columns: []Column{{Name: "a"}, {Name: "b"}}}

func written(t *testing.T, format Format, table Table, rows ...[]Cell) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	w, err := NewWriter(&file, format, table)
	require.NoError(t, err)
	for _, row := range rows {
		require.NoError(t, w.Write(row...))
	}
	require.NoError(t, w.Close())
	return &file
}

func opened(t *testing.T, file *bytes.Buffer) *excelize.File {
	t.Helper()
	book, err := excelize.OpenReader(file)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, book.Close()) })
	return book
}

func TestAWorkbookKeepsTextAsItIs(t *testing.T) {
	for _, text := range []string{
		"000123", "=1+1", "+1", "-1", "@SUM(A1)", "1E5", "  padded ", "<a href=\"x\">&amp;</a>", "two\r\nlines\t",
		"nul\x00bell\x07\uFFFF", "_x0041_", "_x0041\x01", "Größe 日本 😀",
	} {
		book := opened(t, written(t, XLSX, pair, []Cell{{}, Text(text)}))
		value, err := book.GetCellValue("Jobs", "B2")
		require.NoError(t, err)
		require.Equal(t, text, value)
		kind, err := book.GetCellType("Jobs", "B2")
		require.NoError(t, err)
		require.Equal(t, excelize.CellTypeInlineString, kind, text)
	}
}

func TestAWorkbookTypesWhatExcelCanHold(t *testing.T) {
	rome := time.FixedZone("", 3600)
	for _, c := range []struct {
		cell  Cell
		shown string
		kind  excelize.CellType
	}{
		{Int(-42), "-42", excelize.CellTypeUnset},
		{Bool(true), "TRUE", excelize.CellTypeBool},
		{Bool(false), "FALSE", excelize.CellTypeBool},
		{Time(time.Date(2026, 3, 1, 13, 4, 5, 0, rome)), "2026-03-01 12:04:05", excelize.CellTypeUnset},
		{Time(time.Date(1850, 1, 1, 0, 0, 0, 0, time.UTC)), "1850-01-01T00:00:00Z", excelize.CellTypeInlineString},
		{Int(math.MaxInt64), "9223372036854775807", excelize.CellTypeInlineString},
		{Text("a\xffb"), "a\uFFFDb", excelize.CellTypeInlineString},
	} {
		book := opened(t, written(t, XLSX, pair, []Cell{c.cell, {}}))
		value, err := book.GetCellValue("Jobs", "A2")
		require.NoError(t, err)
		require.Equal(t, c.shown, value)
		kind, err := book.GetCellType("Jobs", "A2")
		require.NoError(t, err)
		require.Equal(t, c.kind, kind, c.shown)
	}
}

func TestTextTooLongForACellGoesOnBesideTheTable(t *testing.T) {
	long := strings.Repeat("a😀", 30000)
	rows, err := opened(t, written(t, XLSX, pair, []Cell{Text(long), Text("next")})).GetRows("Jobs")
	require.NoError(t, err)
	row := rows[1]
	require.Len(t, row, 4)
	require.Equal(t, "next", row[1])
	for _, cell := range row {
		require.LessOrEqual(t, len(utf16.Encode([]rune(cell))), maxCell)
	}
	require.Equal(t, long, strings.TrimSuffix(row[0], " [continued in column C]")+strings.TrimSuffix(row[2], " [continued in column D]")+row[3])
}

func TestRowsThatDoNotFitASheetGoOnInTheNext(t *testing.T) {
	var file bytes.Buffer
	w, err := newWorkbook(&file, Table{Name: "mes:[1]/" + strings.Repeat("x", 40), Columns: []Column{{Name: "n"}}}, 3)
	require.NoError(t, err)
	for n := range int64(5) {
		require.NoError(t, w.Write(Int(n)))
	}
	require.NoError(t, w.Close())
	book := opened(t, &file)
	var all [][]string
	for _, sheet := range book.GetSheetList() {
		require.LessOrEqual(t, len(sheet), 31)
		rows, err := book.GetRows(sheet)
		require.NoError(t, err)
		all = append(all, rows...)
	}
	require.Equal(t, [][]string{{"n"}, {"0"}, {"1"}, {"n"}, {"2"}, {"3"}, {"n"}, {"4"}}, all)
}

func TestCSVQuotesTextAndDisarmsFormulas(t *testing.T) {
	file := written(t, CSV, pair,
		[]Cell{Text("000123"), Int(-5)},
		[]Cell{Text("=1+1"), Text(" \t@x")},
		[]Cell{Text("a;=1;b"), Text("＝1")},
		[]Cell{Text("say \"a-b\",\nthen"), Time(time.Date(2026, 3, 1, 12, 0, 0, 5e8, time.UTC))},
		[]Cell{{}, Bool(true)})
	require.Equal(t, strings.Join([]string{
		`"a","b"`, `"000123",-5`, "\"'=1+1\",\"' \t@x\"", `"a;'=1;b","'＝1"`,
		"\"say \"\"a-b\"\",\nthen\",2026-03-01T12:00:00.5Z", `,true`, ``,
	}, "\r\n"), file.String())
	require.Equal(t, "\uFEFF\"a\"\r\n\"\"\r\n", written(t, CSV, Table{Columns: pair.Columns[:1], BOM: true}, []Cell{{}}).String())
}

func TestARowOfTheWrongLengthIsRefused(t *testing.T) {
	for _, format := range []Format{CSV, XLSX} {
		w, err := NewWriter(&bytes.Buffer{}, format, pair)
		require.NoError(t, err)
		require.ErrorContains(t, w.Write(Int(1)), "1 cells, but the table has 2 columns")
	}
}
