package cli

import (
	"archive/zip"
	"encoding/csv"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
)

func (r *auditRig) ask(query string) gjson.Result {
	r.t.Helper()
	response, err := http.Get(r.env["JOBLEDGER_URL"] + "/graphql?query=" + url.QueryEscape(query))
	require.NoError(r.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(r.t, err)
	return gjson.ParseBytes(body)
}

func TestHistoryReplaysAMaterial(t *testing.T) {
	r := newAuditRig(t, "")
	r.serve()
	const number, formula = "4711", "=HYPERLINK(1)"
	text := func(revision int) string { return sampleidoc.Description(number, revision) }
	r.submit("SAP-I-01", string(sampleidoc.Material(number, 1)))
	r.submit("SAP-I-01", string(sampleidoc.Material(number, 2)))
	r.submit("echo", `{"material":"4711","revision":3,"type":"FAKE"}`, number)
	r.submit("SAP-I-01", strings.Replace(string(sampleidoc.Material(number, 3)), text(3), formula, 1), "as a unit")
	r.submit("SAP-I-01", string(sampleidoc.Material("4712", 1)))

	changes := gjson.Parse(r.ok("history", number, "--replay", "--json"))
	assert.Equal(t, "[1,2,3]", changes.Get("#.revision").Raw, "another processor's result is no change")
	assert.JSONEq(t, fmt.Sprintf(`{"field":"description.EN","old":%q,"new":%q}`, text(1), text(2)), changes.Get(`1.differences.#(field=="description.EN")`).Raw)
	assert.Regexp(t, `description.EN +`+text(1)+` +`+text(2), r.ok("history", number, "--replay"))

	then := changes.Get("1.at").String()
	past := r.ok("history", number, "--as-of", then)
	assert.Regexp(t, `description.EN +`+text(2), past)
	assert.Equal(t, 2, strings.Count(past, "JobSucceeded"))
	assert.Equal(t, text(2), gjson.Get(r.ok("history", number, "--as-of", then, "--json"), `@reverse.0.data.description`).String())
	assert.Equal(t, "[1,2]", gjson.Get(r.ok("history", number, "--as-of", then, "--replay", "--json"), "#.revision").Raw)
	assert.Empty(t, r.ok("history", number, "--as-of", "2001-01-01"))
	assert.Contains(t, r.fails("history", "as a unit", "--replay"), "nothing to replay")

	rows, err := csv.NewReader(strings.NewReader(r.ok("history", number, "--format", "csv"))).ReadAll()
	require.NoError(t, err)
	assert.Len(t, rows, 1+int(gjson.Get(r.ok("history", number, "--json"), "#").Int()))
	assert.Contains(t, r.ok("history", number, "--replay", "--format", "csv"), "'"+formula)
	book := r.ok("history", number, "--replay", "--format", "xlsx")
	files, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	require.NoError(t, err)
	sheet, err := files.Open("xl/worksheets/sheet1.xml")
	require.NoError(t, err)
	cells, err := io.ReadAll(sheet)
	require.NoError(t, err)
	assert.Contains(t, string(cells), formula)
	assert.NotContains(t, string(cells), "<f>")
	code, stdout, _ := r.run("", "history", "none", "--format", "csv")
	assert.Equal(t, command.ExitFailure, code)
	assert.Empty(t, stdout)

	t.Run("in GraphQL", func(t *testing.T) {
		answer := r.ask(`{ material(number: "0004711", asOf: "` + then + `") { description changes(first: 1) { pageInfo { hasNextPage endCursor } } }
			before: material(number: "4711", asOf: "2001-01-01T00:00:00Z") { number }
			materials(prefix: "47", first: 1) { nodes { number } pageInfo { hasNextPage endCursor } } rest: materials(after: "4711") { nodes { number } } }`)
		assert.Equal(t, text(2), answer.Get("data.material.description").String(), answer.Raw)
		assert.Equal(t, "null", answer.Get("data.before").Raw)
		assert.JSONEq(t, `{"nodes":[{"number":"4711"}],"pageInfo":{"hasNextPage":true,"endCursor":"4711"}}`, answer.Get("data.materials").Raw)
		assert.Equal(t, `["4712"]`, answer.Get("data.rest.nodes.#.number").Raw)
		next := `changes(after: "` + answer.Get("data.material.changes.pageInfo.endCursor").String() + `") { nodes { revision differences { field old } } } } }`
		page := r.ask(`{ material(number: "4711") { ` + next).Get("data.material.changes.nodes")
		assert.Equal(t, "[2,3]", page.Get("#.revision").Raw)
		assert.Equal(t, text(1), page.Get(`0.differences.#(field=="description.EN").old`).String())
		assert.Equal(t, "BAD_INPUT", r.ask(`{ material(number: "4712") { `+next).Get("errors.0.extensions.code").String())
	})
}
