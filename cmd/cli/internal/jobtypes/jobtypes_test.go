package jobtypes

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
)

func load(t *testing.T, entry string) (*config.Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "jobledger.yaml")
	require.NoError(t, os.WriteFile(path, []byte("job_types:\n  "+entry), 0o600))
	return config.Load(path)
}

func built(t *testing.T, entry string, own ...processors.Type) (map[string]processors.Type, error) {
	t.Helper()
	cfg, err := load(t, entry)
	require.NoError(t, err)
	types, err := Build(cfg, own)
	byName := map[string]processors.Type{}
	for _, each := range types {
		byName[each.Name] = each
	}
	return byName, err
}

func hook(t *testing.T, keys string) processors.Type {
	t.Helper()
	types, err := built(t, "hook: {processor: http, url: 'http://127.0.0.1:9000', "+keys+"}")
	require.NoError(t, err)
	return types["hook"]
}

func payload(text string) processors.Payload { return processors.Payload{Data: []byte(text)} }

const twoIDocs = `<M><IDOC><EDI_DC40><SNDPRN>S</SNDPRN></EDI_DC40><E1MARAM><MATNR>007</MATNR><MTART>ROH</MTART></E1MARAM></IDOC>` +
	`<IDOC><EDI_DC40><SNDPRN>S</SNDPRN></EDI_DC40><E1MARAM><MATNR>B</MATNR><MTART>FERT</MTART></E1MARAM></IDOC></M>`

func TestTheMaterialTypeExistsUnlessItIsRedefined(t *testing.T) {
	types, err := built(t, "")
	require.NoError(t, err)
	require.Len(t, types, 1)
	assert.Equal(t, matmas.Type().Processor, types["SAP-I-01"].Processor)
	assert.NotNil(t, types["SAP-I-01"].FormerQueue)

	types, err = built(t, "SAP-I-01: {attempts: 9}")
	require.NoError(t, err)
	assert.Equal(t, matmas.Type().Processor, types["SAP-I-01"].Processor)
	assert.Equal(t, 9, types["SAP-I-01"].Attempts)

	types, err = built(t, "", processors.Type{Name: "SAP-I-01", Attempts: 1})
	require.NoError(t, err)
	assert.Equal(t, processors.Type{Name: "SAP-I-01", Attempts: 1}, types["SAP-I-01"])
}

func TestTheFileAdjustsAProgramsOwnType(t *testing.T) {
	own := processors.Type{Name: "batches", Attempts: 5, Timeout: time.Second}
	types, err := built(t, "batches: {timeout: 1m}", own)
	require.NoError(t, err)
	assert.Equal(t, processors.Type{Name: "batches", Attempts: 5, Timeout: time.Minute}, types["batches"])

	_, err = built(t, "batchs: {timeout: 1m}", own)
	assert.ErrorContains(t, err, `line 2: job_types.batchs: it names no processor, and the program brings no such job type. Did you mean "batches"?`)
	_, err = built(t, "batches: {processor: matmas}", own)
	assert.ErrorContains(t, err, "the program brings this job type")
	_, err = built(t, "batches:")
	assert.ErrorContains(t, err, "line 2: job_types.batches: the key processor is missing")
}

func TestTheQueueComesFromThePayload(t *testing.T) {
	for _, c := range []struct{ selector, payload, want, refusal string }{
		{"json: order.id", "\uFEFF" + `{"order":{"id":12345678901234567890}}`, "q:12345678901234567890", ""},
		{"json: $.id", `{"id":" A "}`, "q:A", ""},
		{"json: id", `{"id":null}`, "", "no value at id"},
		{"json: id", `{"id":[1]}`, "", "an object or a list"},
		{"json: id", "{\"id\":1,\n}", "", "malformed JSON at line 2, column 1"},
		{"json: id", "", "", "malformed JSON"},
		{"xpath: //ID", "<?xml version='1.0' encoding='ISO-8859-1'?><o xmlns='urn:o'><ID> D\xfcse </ID></o>", "q:Düse", ""},
		{"xpath: //ID", "<n:o xmlns:n='urn:o'><n:ID>7</n:ID></n:o>", "q:7", ""},
		{"xpath: '//n:ID'", "<n:o xmlns:n='urn:o'><n:ID>7</n:ID></n:o>", "q:7", ""},
		{`xpath: 'concat(/o/@a, "-", /o/@b)'`, "<o a='1' b='2'/>", "q:1-2", ""},
		{"xpath: //ID", "<o/>", "", "no value at //ID"},
		{"xpath: //ID", "<o><ID>1</ID>", "", "malformed XML at line 1"},
		{"idoc: sender", twoIDocs, "q:S", ""},
		{"idoc: material", twoIDocs, "", `both "7" and "B"`},
	} {
		queue, err := hook(t, "queue: {prefix: 'q:', "+c.selector+"}").Queue(payload(c.payload))
		if assert.Equal(t, c.want, queue, c); c.refusal != "" {
			assert.ErrorContains(t, err, c.refusal)
		}
	}
}

func TestAQueueFromAnIDocSplitsPackets(t *testing.T) {
	for selector, want := range map[string][]string{"material": {"7", "B"}, "E1MARAM/MTART": {"ROH", "FERT"}} {
		built := hook(t, "queue: {idoc: "+selector+"}")
		parts, err := built.Processor.(processors.Splitter).Split(payload(twoIDocs))
		require.NoError(t, err)
		var queues []string
		for _, part := range parts {
			queue, err := built.Queue(part.Payload)
			require.NoError(t, err)
			queues = append(queues, queue)
		}
		assert.Equal(t, want, queues)
	}
}

func TestAnAttributeWhoseXPathIsStoppedRefusesThePayload(t *testing.T) {
	document := `<a long="` + strings.Repeat("x", 100<<10) + `">` + strings.Repeat("<b/>", 3000) + "</a>"
	_, err := hook(t, `attributes: {plant: {xpath: "//b[/a/@long = 'y']"}}`).AttributeValues(payload(document))
	assert.ErrorContains(t, err, "the attribute plant: ")
	assert.ErrorContains(t, err, "the limit of 256 MiB")
}

func TestAnAttributeThatCannotBeReadIsLeftOut(t *testing.T) {
	attributes, err := hook(t, "attributes: {a: {json: a}, b: {json: b}, c: {json: c}, d: {xpath: //d}}").AttributeValues(payload(`{"a":"1","b":"x\u0000"}`))
	require.NoError(t, err)
	assert.Equal(t, map[string][]string{"a": {"1"}}, attributes)
}
