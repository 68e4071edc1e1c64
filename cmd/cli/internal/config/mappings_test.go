package config

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func loadWithTable(t *testing.T, table string) (*Config, error) {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "plants.csv"), []byte(table), 0o600))
	return parse(filepath.Join(dir, "jobledger.yaml"), []byte("tables:\n  plants: plants.csv\n"))
}

func TestAnInlineTableKeepsTheTextThatWasWritten(t *testing.T) {
	c, err := parse("jobledger.yaml", []byte(`tables: {t: {0001: 010, 1.0: 1.50, NO: true, null: ~, 0x1F: 2026-01-02, " a": "", b: NULL}}`))
	require.NoError(t, err)
	padded := " a"
	assert.Equal(t, Table{"0001": "010", "1.0": "1.50", "NO": "true", "null": "~", "0x1F": "2026-01-02", padded: "", "b": "NULL"}, c.Tables["t"])
}

func TestATableFileLosesNoRowWithOrWithoutAHeader(t *testing.T) {
	c, err := loadWithTable(t, "0001,Köln\n2000,\"Hamburg, Nord\"\n")
	require.NoError(t, err)
	assert.Equal(t, Table{"0001": "Köln", "2000": "Hamburg, Nord"}, c.Tables["plants"])

	c, err = loadWithTable(t, "\uFEFFPlants;\r\nAs of May;\r\n;\r\nplant;name\r\n 0001 ; Köln \r\n2000;Hamburg, Nord\r\n")
	require.NoError(t, err)
	assert.Subset(t, c.Tables["plants"], Table{"0001": "Köln", "2000": "Hamburg, Nord"})
}

func TestNodesCompareATableByItsContents(t *testing.T) {
	setting := func(table string) string {
		c, err := loadWithTable(t, table)
		require.NoError(t, err)
		return c.Settings()["tables.plants"]
	}
	assert.Equal(t, setting("1,a\n2,b\n"), setting("2;b\r\n1;a"))
	assert.NotEqual(t, setting("1,a\n2,b\n"), setting("1,a\n2,c\n"))
}

func TestMistakesInTablesAndMappingsNameTheirPlace(t *testing.T) {
	_, err := loadWithTable(t, "1,a\n2,b\n 1,c\n")
	assert.ErrorContains(t, err, `plants.csv: row 3 has the key "1", which row 1 has already`)
	assert.ErrorContains(t, err, "jobledger.yaml, line 2: tables.plants: ")
	_, err = loadWithTable(t, ",name\n1,a\n")
	assert.ErrorContains(t, err, "row 1 has an empty key")

	const http = "job_types:\n  a:\n    processor: http\n    url: http://127.0.0.1\n    "
	for text, want := range map[string]string{
		"tables:\n  t: absent.csv":                                 "absent.csv: ",
		"tables:\n  t: [a, b]":                                     "line 2: tables.t: a table is keys and values",
		"tables:\n  t: {a: 1,5}":                                   "line 2: tables.t.5: the value is missing",
		"tables:\n  t:\n    a: 1\n    'a': 2":                      `line 4: tables.t: the key "a" is already set on line 3`,
		"job_types:\n  a: {processor: matmas, map: .}":             "line 2: job_types.a.map: this key belongs to the processor http or file or exec or publish",
		http + "map: {a: .b}":                                      "line 5: job_types.a.map: an expression is one text. Put it in single quotes",
		http + "map: ' '":                                          "line 5: job_types.a.map: the expression is empty",
		http + "csv: {columns: [a]}":                               "line 5: job_types.a.csv: it needs a map",
		http + "map: .\n    csv: {spreadsheet: true}":              "line 6: job_types.a.csv: it needs columns",
		http + "map: .\n    csv: {columns: [a, a]}":                `the column "a" is there twice`,
		http + "map: .\n    csv: {columns: [a], delimiter: '\\t'}": `For a tab, write "\t" in double quotes`,
	} {
		_, err := parse("jobledger.yaml", []byte(text))
		assert.ErrorContains(t, err, want)
	}
}
