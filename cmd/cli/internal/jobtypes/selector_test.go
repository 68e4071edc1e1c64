package jobtypes

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/processors"
)

func TestOneThingNamesOneQueueAndFormat1sNameIsKnown(t *testing.T) {
	const (
		batch = `<B><IDOC><E1BATMAS><MATERIAL>000000000000004711</MATERIAL><BATCH>0000000007</BATCH></E1BATMAS></IDOC></B>`
		order = `<p:Order xmlns:p="urn:o"><ID scheme="urn:buyer">inner</ID></p:Order>`
		mixed = `<p:Order xmlns:p="urn:o"><p:ID scheme="urn:buyer">A-7</p:ID><ID scheme="urn:buyer">other</ID></p:Order>`
	)
	for _, c := range []struct{ selector, payload, want, former string }{
		{"json: id", `{"id":1001.0}`, "1001", "1001.0"},
		{"json: id", `{"id":1.001E+3}`, "1001", "1.001E+3"},
		{"json: id", `{"id":100100e-2}`, "1001", "100100e-2"},
		{"json: id", `{"id":1e3}`, "1000", "1e3"},
		{"json: id", `{"id":-5.0e-3}`, "-0.005", "-5.0e-3"},
		{"json: id", `{"id":-0.0}`, "0", "-0.0"},
		{"json: id", `{"id":9007199254740993.10}`, "9007199254740993.1", "9007199254740993.10"},
		{"json: id", `{"id":"01001.0"}`, "01001.0", "01001.0"},
		{`json: 'a\[0\]'`, `{"a[0]":"x"}`, "x", "x"},
		{"idoc: E1BATMAS/MATERIAL", batch, "4711", "000000000000004711"},
		{"idoc: E1BATMAS/MATERIAL", strings.Replace(batch, "<BATCH>", "<MATERIAL_LONG>LONG</MATERIAL_LONG><BATCH>", 1), "LONG", "000000000000004711"},
		{"idoc: E1BATMAS/MATERIAL", strings.ReplaceAll(batch, "E1BATMAS", "E2BATMAS001"), "4711", "000000000000004711"},
		{"idoc: E2BATMAS001/BATCH", strings.ReplaceAll(batch, "E1BATMAS", "E2BATMAS001"), "0000000007", "0000000007"},
		{"xpath: //MATERIAL", batch, "4711", "000000000000004711"},
		{"xpath: 'normalize-space(//MATERIAL)'", batch, "4711", "000000000000004711"},
		{"xpath: '//E1BATMAS[MATERIAL]/BATCH'", batch, "0000000007", "0000000007"},
		{"xpath: //MATERIAL", "<Paint><MATERIAL>007</MATERIAL></Paint>", "007", "007"},
		{`xpath: "//ID[@scheme='urn:buyer']"`, mixed, "A-7", "other"},
		{`xpath: '//*[namespace-uri()="urn:o"]/*[1]'`, order, "inner", "inner"},
		{`xpath: '//*[name()="p:ID"]'`, mixed, "A-7", "A-7"},
	} {
		built := hook(t, "queue: {prefix: 'q:', "+c.selector+"}")
		queue, err := built.Queue(payload(c.payload))
		assert.NoError(t, err, c)
		assert.Equal(t, "q:"+c.want, queue, c)
		former, err := built.FormerQueue(payload(c.payload))
		assert.NoError(t, err, c)
		assert.Equal(t, "q:"+c.former, former, c)
	}
}

func TestASelectorThatCannotWorkSaysSo(t *testing.T) {
	flat := fmt.Sprintf("EDI_DC40\n%-63sEUR\n", "E2EDK01005")
	for _, c := range []struct{ selector, payload, want string }{
		{"idoc: E1EDK01/BELNR", flat, "cannot work on a flat file"},
		{"idoc: EDI_DC40/OTHER", flat, "cannot work on a flat file"},
		{"xpath: //BELNR", flat, "cannot work on a flat file"},
		{"xpath: '//o:ID'", "<p:ID xmlns:p='urn:o'>7</p:ID>", "must use the document's own"},
		{"json: lines.sku", `{"lines":[{"sku":"P"}]}`, "GJSON path"},
		{"json: id", `{"id":1e999999999999}`, "exponent beyond the limit"},
	} {
		_, err := hook(t, "queue: {"+c.selector+"}").Queue(payload(c.payload))
		assert.ErrorContains(t, err, c.want, c)
	}
	for _, path := range []string{"$.lines[0].sku", "lines[0]", "$['id']", "$..sku", ".id"} {
		file := filepath.Join(t.TempDir(), "jobledger.yaml")
		require.NoError(t, os.WriteFile(file, fmt.Appendf(nil, "job_types: {SAP-I-01: {queue: {json: %q}}}", path), 0o600))
		_, err := config.Load(file)
		assert.ErrorContains(t, err, "is not a GJSON path", path)
	}
}

func enveloped(materials ...string) processors.Payload {
	text := `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Header><Site>North</Site></s:Header><s:Body><MATMAS05>`
	for _, number := range materials {
		text += "\n<IDOC><EDI_DC40><DOCNUM>1</DOCNUM></EDI_DC40><E1MARAM><MATNR>" + number + "</MATNR></E1MARAM></IDOC>"
	}
	return payload(text + "</MATMAS05></s:Body></s:Envelope>")
}

func TestAnXPathQueueSplitsAPacketAndKeepsItsEnvelope(t *testing.T) {
	built := hook(t, `queue: {xpath: 'concat(/Envelope/Header/Site, "/", /Envelope/Body/MATMAS05/IDOC/E1MARAM/MATNR)'}`)
	parts, err := intake.Split(built, enveloped("A", "B", "C"))
	require.NoError(t, err)
	require.Len(t, parts, 3)
	for i, number := range []string{"A", "B", "C"} {
		alone, err := intake.Single(built, enveloped(number))
		require.NoError(t, err)
		assert.Equal(t, enveloped(number), alone.Payload)
		assert.Equal(t, "North/"+number, parts[i].Queue)
		assert.Equal(t, alone.Key, parts[i].Key)
		assert.True(t, strings.HasSuffix(string(parts[i].Payload.Data), string(alone.Payload.Data)), "%s", parts[i].Payload.Data)
	}
	former, err := built.FormerQueue(enveloped("A", "B", "C"))
	require.NoError(t, err)
	assert.Equal(t, "North/A", former)

	_, err = intake.Split(built, payload("<All><M><IDOC/></M><M><IDOC/></M></All>"))
	assert.ErrorContains(t, err, "the packet cannot be split for an XPath")
}

func TestAnXPathQueueRefusesAPacketThatItsProcessorWouldTakeWhole(t *testing.T) {
	types, err := built(t, "own: {queue: {xpath: //MATNR}}", processors.Type{Name: "own"})
	require.NoError(t, err)
	_, err = intake.Split(types["own"], enveloped("A", "B"))
	assert.ErrorContains(t, err, "the packet has 2 IDocs")
}

func TestAnIDocQueueDropsTheEnvelopeWhateverThePacketsSize(t *testing.T) {
	for _, selector := range []string{"material", "docnum"} {
		built := hook(t, "queue: {idoc: "+selector+"}")
		alone, err := intake.Single(built, enveloped("A"))
		require.NoError(t, err)
		parts, err := intake.Split(built, enveloped("A", "B"))
		require.NoError(t, err)
		alone.Acknowledger = parts[0].Acknowledger // which is about the whole packet
		assert.Equal(t, parts[0], alone)
		assert.NotContains(t, string(alone.Payload.Data), "Envelope")
	}
}
