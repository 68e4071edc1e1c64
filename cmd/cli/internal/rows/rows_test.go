package rows_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/jobledger/jobledger/cmd/cli/internal/rows"
)

// read returns the names, and then each row.
func read(file, charset string) ([][]string, error) {
	table, err := rows.Open([]byte(file), charset, "Order")
	if err != nil {
		return nil, err
	}
	all := [][]string{table.Names}
	err = table.Each(func(row rows.Row) error {
		all = append(all, row.Cells)
		return nil
	})
	return all, err
}

func TestFilesAsPeopleSaveThemGiveTheSameRows(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Order\tItem\r\n007\tü\r\n8\ta,b\r\n")
	require.NoError(t, err)
	for name, file := range map[string]string{
		"plain":                 "Order,Item\n007,ü\n8,\"a,b\"\n",
		"semicolons, BOM, CRLF": "\uFEFFOrder;Item\r\n007;ü\r\n8;a,b",
		"CR":                    "Order|Item\r007|ü\r8|a,b\r\x1a",
		"UTF-16 with tabs":      utf16,
		"a sep line":            "sep=:\r\nOrder:Item\n007:ü\n8:a,b\n",
		"all in quotes":         "\"Order\";\"Item\"\n\"007\";\"ü\"\n\"8\";\"a,b\"\n",
		"a title, empty rows":   "Orders, as of \"May\";\n;\n\n ORDER ; Item \n\n007;ü\n ; \n8;a,b\n;\n",
		"trailing delimiters":   "Order;Item;;\n007;ü;;\n8;a,b\n",
		"in the rows only":      "Order;Item\n007;ü;\n8;a,b;\n",
		"an empty column":       ";Order;Item\n;007;ü\n;8;a,b\n",
		"two files in one":      "\uFEFFOrder;Item\n007;ü\n\uFEFFOrder;Item\n8;a,b\n",
	} {
		got, err := read(file, "")
		require.NoError(t, err, name)
		assert.Equal(t, [][]string{{"Order", "Item"}, {"007", "ü"}, {"8", "a,b"}}, got, name)
	}
}

func TestValuesAreNeverAltered(t *testing.T) {
	got, err := read("Order,A,B\r\n 7 ,\"a\r\nb\rc\n\"\"d\"\"\",5\" pipe\r\n=1+1,,M\xfcller \x80\r\nTotal,oil,3", "windows-1252")
	require.NoError(t, err)
	assert.Equal(t, [][]string{{" 7 ", "a\r\nb\rc\n\"d\"", `5" pipe`}, {"=1+1", "", "Müller €"}, {"Total", "oil", "3"}}, got[1:])

	got, err = read("order\n7\n\"1,5\"\n", "")
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"Order"}, {"7"}, {"1,5"}}, got)
}

func TestAFileThatCouldBeMisreadIsRefusedWithItsRow(t *testing.T) {
	for file, want := range map[string]string{
		"":                                  "the file is empty",
		"PK\x03\x04\x14\x00":                "this is a workbook",
		"Order,A\n7,M\xfcller":              `line 2, column 4: the byte 0xFC is not UTF-8. Save the text as UTF-8, or declare`,
		"Title\nOrdre;A\n7;1":               `no header with the column "Order", at its top or below a title of up to 100 rows. The widest there is row 2, with ["Ordre" "A"]`,
		"\nOrder,A\n\n":                     "a header, row 2, and no rows",
		"Order,A, A\n7,1,2":                 `has the column "A" twice`,
		"Order,ORDER\n7,8":                  `has the column "Order" twice`,
		"Order,,A\n7,x,2":                   "row 2 has a value in column 2, which has no name",
		"Order,A\r\n7,\"a\r\nb\"\r\n\r\n8":  `row 4 (line 5) ends before the column "A"`,
		"sep=,\nOrder,A\n7,1,5":             "row 2 (line 3) has 3 columns, and the header, row 1 (line 2), has 2",
		"Order,Price,Note\n6,1,\n7,1,50,":   "row 3 has 4 columns",
		"Order,Price,Note\n7,1,50,\n8,1,":   "row 2 has 4 columns",
		"Order,A\n7,\"cut\noff":             "row 2, column 2: a quote is opened and never closed",
		"Order,A\n7,\"a \"\"b\"\"":          "row 2, column 2: a quote is opened and never closed",
		"Order,A\n7,\"5\" pipe\n8,\"b\"":    "row 2, column 2: a value in quotes goes on",
		"Order,A\n7, \"b\"":                 "row 2, column 2: a space stands before",
		"Order,A,B\n-,[kg],\n7,1,2":         "row 2 looks like units",
		"Order\n7;1":                        "row 2 has several values",
		"Order,A\n7,1\nOrder,B\n8,2":        "row 3 is a second header",
		"Order,A,B\n7,x,1\nTotal:,,\"2,0\"": "row 3, the last, looks like a row of totals",

		"Order\n" + strings.Repeat(",", 2<<20):      "row 2 is longer than the limit of 1 MiB",
		"Order," + strings.Repeat("x", 257) + "\n7": "a name of 257 bytes in column 2",
	} {
		_, err := read(file, "")
		assert.ErrorContains(t, err, want, "%.60q", file)
	}
}

func TestATotalIsToldFromDataByWhatStandsAboveIt(t *testing.T) {
	const above = "Level;Order;Item;Amount;Unit\n;4711;Pump;1.200,50;EUR\n;4711;Valve;0,6-;EUR\n"
	const below = "\n;4712;Pump;3;EUR\n"
	for _, total := range []string{
		";4711 Total;;1.199,90;", ";4711 Ergebnis;;1.200;", ";4711 Count;2;;", ";* 4711;;1.199,90;EUR", ";Summe 4711;;1199,9 €;",
		"*;4711;;1.199,90;EUR", ";**;;1.199,90;EUR", ";Zwischensumme;;1.199,90;EUR", ";4711;Subtotal:;1199,9;", ";4711;Valve Total;1199,9;",
	} {
		_, err := read(above+total+below, "")
		assert.ErrorContains(t, err, "row 4 looks like a total", total)
	}
	for _, data := range []string{
		";Total;;7;EUR", ";*;;7;EUR", ";4712 Total;;7;", ";4711 Total;Oil;7;EUR", ";Total;Oil;1.199,90;EUR", ";4713;;1.199,90;EUR", ";4711;Total care;1.199,90;EUR",
	} {
		got, err := read(above+data+below, "")
		require.NoError(t, err, data)
		assert.Len(t, got, 5, data)
	}
}

func TestTheQueuesColumnIsNeverTakenForASum(t *testing.T) {
	for file, count := range map[string]int{
		"Order;Customer;Quantity\n1;Shell;5\n2;Aral;5\n3;Total;5": 3,
		"Order;Customer\n71;Shell\n71;Total":                      2,
	} {
		got, err := read(file, "")
		require.NoError(t, err, file)
		assert.Len(t, got, 1+count, file)
	}
}

func TestPairsAreFoundWithoutAHeader(t *testing.T) {
	for file, want := range map[string]string{
		"EA,piece\nKG,kg\n":                    `row 1 ["EA" "piece"]; row 2 ["KG" "kg"]`,
		"Units, in May\r\n\r\nEA;1,5;\r\nKG;2": `row 3 ["EA" "1,5"]; row 4 ["KG" "2"]`,
		"Units\n\nEA\t1,5\t\nKG\t2":            `row 3 ["EA" "1,5"]; row 4 ["KG" "2"]`,
		"sep=;\nEA;1,5":                        `row 1 (line 2) ["EA" "1,5"]`,
		"EA;1,5\nKG;2,5":                       "row 1 and all others can be split at two different delimiters",
		"EA,piece\nKG\n":                       `row 2 has no ','`,
		"EA;piece;x\n":                         "row 1 has more than two columns",
		"EA\nKG":                               "no row has two columns",
	} {
		pairs, err := rows.Pairs([]byte(file))
		got := fmt.Sprint(err)
		for _, pair := range pairs {
			got += fmt.Sprintf("%v %q; ", pair.Place, pair.Cells)
		}
		assert.Contains(t, got, want, file)
	}
}

// FuzzRows checks that any bytes are read without a panic, and that any value comes back from a file as it was written.
func FuzzRows(f *testing.F) {
	f.Add("Order;A\r\n7;\"a\r\n\"\"b\"\r\n", uint8(0))
	f.Add("sep=|\nT\n\n order |A|\r7|5\" x|\r\"", uint8(1))
	f.Fuzz(func(t *testing.T, text string, delimiter uint8) {
		if all, err := read(text, ""); err == nil {
			for _, row := range all {
				require.Len(t, row, len(all[0]))
			}
		}
		pairs, _ := rows.Pairs([]byte(text))
		for _, pair := range pairs {
			require.Len(t, pair.Cells, 2)
		}

		if !utf8.ValidString(text) || strings.Contains(text, "\x00") || len(text) > 100_000 {
			return
		}
		want := [][]string{{"A", "Order", "B"}, {text, "x", text}, {"", "y", ""}}
		var file strings.Builder
		writer := csv.NewWriter(&file)
		writer.Comma = rune(",;\t|"[delimiter%4])
		require.NoError(t, writer.WriteAll(want))
		got, err := read(file.String(), "")
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}
