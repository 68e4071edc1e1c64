//go:build unix

package clustertest_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/clustertest"
)

func idoc(material, description string) string {
	return `<MATMAS05>
<IDOC BEGIN="1">
<E1MARAM SEGMENT="1"><MATNR>` + material + `</MATNR><MTART>FERT</MTART><MEINS>EA</MEINS>
<E1MAKTM SEGMENT="1"><SPRAS>E</SPRAS><MAKTX>` + description + `</MAKTX></E1MAKTM>
</E1MARAM>
</IDOC>
</MATMAS05>
`
}

func material(c *clustertest.Cluster, number string) materialState {
	return clustertest.Query[struct{ Material materialState }](c, fmt.Sprintf(`{ material(number: %q) { revision description } }`, number), nil).Material
}

func TestBadInputIsRefusedWithItsCauseAndMakesNoJob(t *testing.T) {
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: "max_payload: 4KiB"})
	good := idoc("BOLT", "Bolt")
	for name, bad := range map[string]struct {
		path, body string
		status     int
		cause      string
	}{
		"malformed XML":       {"SAP-I-01", strings.Replace(good, "</MAKTX>", "</MAKT>", 1), 400, "line 4"},
		"XML that breaks off": {"SAP-I-01", good[:len(good)/2], 400, "line"},
		"an empty body":       {"SAP-I-01", "", 400, "empty"},
		"no material number":  {"SAP-I-01", idoc(" ", "Bolt"), 400, "material number"},
		"another IDoc type": {"SAP-I-01", `<ORDERS05><IDOC BEGIN="1"><EDI_DC40><IDOCTYP>ORDERS05</IDOCTYP></EDI_DC40>` +
			`<E1EDK01 SEGMENT="1"><BELNR>1</BELNR></E1EDK01></IDOC></ORDERS05>`, 400, "ORDERS05"},
		"an unknown job type":   {"SAP-I-99", good, 404, "SAP-I-99"},
		"a body over the limit": {"SAP-I-01", good + strings.Repeat(" ", 4096), 413, "max_payload"},
		"a control character":   {"SAP-I-01?queue=" + url.QueryEscape("a\x07b"), good, 400, "control character"},
		"a long queue name":     {"SAP-I-01?queue=" + strings.Repeat("q", 513), good, 400, "512"},
	} {
		t.Run(name, func(t *testing.T) {
			response, err := http.Post(c.Live().URL+"/api/jobs/"+bad.path, "application/xml", strings.NewReader(bad.body))
			require.NoError(t, err)
			defer response.Body.Close()
			var problem struct{ Detail string }
			require.NoError(t, json.NewDecoder(response.Body).Decode(&problem))
			assert.Equal(t, bad.status, response.StatusCode)
			assert.Equal(t, "application/problem+json", response.Header.Get("Content-Type"))
			assert.Contains(t, problem.Detail, bad.cause)
		})
	}
	// Once a later job shows in the list, any earlier one would.
	id, _ := submit(t, c, strings.Repeat("q", 512), "fine")
	assert.Equal(t, []struct{ ID string }{{id}}, decode[[]struct{ ID string }](t, c.CLI("jobs", "--json").OK(t)))
}

func TestAFolderGoesInNameOrderAndARefusedFileStopsTheRest(t *testing.T) {
	c := clustertest.Start(t, clustertest.Options{Nodes: 1})
	folder := t.TempDir()
	write := func(name, content string) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	write("3.xml", idoc("NUT", "third"))
	write("1.xml", idoc("NUT", "first"))
	write("2.xml", "<MATMAS05>")
	write(".hidden", "not a message")
	result := c.CLI("submit", "SAP-I-01", folder, "--key", "load", "--wait")
	requireFailure(t, result, "2.xml: ")
	assert.Contains(t, result.Stderr, "1 file after it went unsent")
	assert.Contains(t, result.Stdout, "1.xml")
	assert.Len(t, c.RequireOrder(c.History("NUT")), 1)

	write("2.xml", idoc("NUT", "second"))
	assert.Regexp(t, `(?s)1.xml +duplicate.*2.xml +new.*3.xml +new`, c.CLI("submit", "SAP-I-01", folder, "--key", "load", "--wait").OK(t))
	assert.Equal(t, materialState{3, "third"}, material(c, "NUT"))
}

func TestFilesAsPeopleSaveThemGiveTheSameMaterial(t *testing.T) {
	c := clustertest.Start(t, clustertest.Options{Nodes: 1})
	const description = "Gehäuse"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(idoc("WIDE", description))) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	files := map[string]string{
		"BOM":    "\ufeff" + idoc("BOM", description),
		"CRLF":   "\r\n\r\n" + strings.ReplaceAll(idoc("CRLF", description), "\n", "\r\n\r\n"),
		"WIDE":   string(wide),
		"LATIN":  `<?xml version="1.0" encoding="ISO-8859-1"?>` + idoc("LATIN", "Geh\xe4use"),
		"PADDED": idoc("  PADDED ", description+"   "),
		"SOAP":   `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>` + idoc("SOAP", description) + `</s:Body></s:Envelope>`,
	}
	args := []string{"submit", "SAP-I-01", "--wait"}
	for number, content := range files {
		args = append(args, clustertest.File(t, number+".xml", content))
	}
	c.CLI(args...).OK(t)
	for number := range files {
		assert.Equal(t, materialState{1, description}, material(c, number), number)
	}
}

func TestListsPageThroughEverything(t *testing.T) {
	c := clustertest.Start(t, clustertest.Options{Nodes: 1})
	const jobs = 130
	file := clustertest.File(t, "order", "fine")
	args := []string{"submit", "obey", "--queue", "long", "--wait"}
	for range jobs {
		args = append(args, file)
	}
	c.CLI(args...).OK(t)
	assert.Len(t, c.RequireOrder(decode[[]clustertest.Event](t, c.CLI("history", "long", "--json").OK(t))), jobs)
	assert.Len(t, decode[[]struct{}](t, c.CLI("jobs", "--limit", "0", "--json").OK(t)), jobs)
	cut := c.CLI("jobs", "--limit", "105", "--created-from", "-1h", "--state", "succeeded")
	assert.Equal(t, 1+105, strings.Count(cut.OK(t), "\n"))
	assert.Contains(t, cut.Stderr, "--limit 0 lists all")
	requireFailure(t, c.CLI("history", "short"), `there is no queue "short"`)
}
