//go:build unix

package clustertest_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/examples/flow"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

const exampleFlow = "../../examples/flow/"

func fileText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestInTheExampleFlowAnMESThatIsDownHoldsUpOnlyItsOwnMessagesAndTheirStatuses(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	pgtest.Program(t, "python3")
	clustertest.EachLedger(t, func(t *testing.T, ledger string) {
		warehouse := t.TempDir()
		systems, err := flow.StartStandIns(warehouse)
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, systems.Close()) })
		systems.MESDown.Store(true)
		c := clustertest.Start(t, clustertest.Options{Nodes: 2, Ledger: ledger, Env: systems.Env(), Flags: []string{"--config", exampleFlow + "jobledger.yaml"}})
		count := func(filter string) int {
			return clustertest.Query[struct{ Jobs struct{ TotalCount int } }](c, `{ jobs(filter: {`+filter+`}) { totalCount } }`, nil).Jobs.TotalCount
		}

		c.CLI("submit", "sap", exampleFlow+"messages/materials.xml").OK(t)
		clustertest.Await(t, "all but the MES to be served", func() bool {
			return count(`type: "to-warehouse", states: [SUCCEEDED]`) == 4 && count(`type: "to-mes"`) == 5 && count(`type: "to-mes", states: [RETRYING]`) > 0
		})
		files, err := filepath.Glob(filepath.Join(warehouse, "*"))
		require.NoError(t, err)
		require.Len(t, files, 4)
		assert.Regexp(t, `/PUMP-100-[0-9a-f-]{36}\.csv$`, files[0])
		assert.Equal(t, "number;unit;plant\r\nSTEEL-5;KGM;Hamburg\r\n", fileText(t, files[3]))

		// The order comes last, so the batch with its status would hold any that was wrongly given to the materials.
		c.CLI("submit", "order-row", exampleFlow+"messages/orders.csv", "--wait").OK(t)
		c.CLI("submit", "sap", exampleFlow+"messages/order.xml").OK(t)
		clustertest.Await(t, "SAP to hear of the order", func() bool { return systems.Received(flow.SAP)["107"] != nil })
		assert.Equal(t, 3, count(`type: "order-row", states: [SUCCEEDED]`))
		assert.Equal(t, map[string][]string{"4500000017": {"2 items"}}, systems.Received(flow.Orders))
		assert.Equal(t, map[string][]string{"104": {"53"}, "107": {"53"}}, systems.Received(flow.SAP))
		assert.Empty(t, systems.Received(flow.MES))

		systems.MESDown.Store(false)
		clustertest.Await(t, "SAP to hear of every IDoc", func() bool { return len(systems.Received(flow.SAP)) == 7 })
		assert.Equal(t, map[string][]string{
			"PUMP-100": {"Coolant pump (piece)", "Coolant pump 100 l/min (piece)", "Coolant pump 120 l/min (piece)"},
			"VALVE-20": {"Check valve (piece)", "Check valve DN20 (piece)"},
		}, systems.Received(flow.MES))
		receipts := systems.Receipts()
		for idoc, text := range map[string]string{
			"101": "Coolant pump", "102": "Check valve", "103": "Coolant pump 100 l/min", "105": "Check valve DN20", "106": "Coolant pump 120 l/min",
		} {
			delivered := slices.IndexFunc(receipts, func(r flow.Receipt) bool { return r.Says == text+" (piece)" })
			assert.Greater(t, slices.Index(receipts, flow.Receipt{System: flow.SAP, About: idoc, Says: "53"}), delivered, idoc)
			assert.Len(t, systems.Received(flow.SAP)[idoc], 1, idoc)
		}

		// The MES refuses a material without a text, with 200.
		nameless := controlled("<DOCNUM>108</DOCNUM><MESTYP>MATMAS</MESTYP><SNDPRN>PRDCLNT100</SNDPRN>",
			`<MATMAS05><IDOC><E1MARAM><MATNR>A/B 1</MATNR><MTART>FERT</MTART><MEINS>PCE</MEINS></E1MARAM></IDOC></MATMAS05>`)
		c.CLI("submit", "sap", clustertest.File(t, "idoc.xml", nameless)).OK(t)
		clustertest.Await(t, "SAP to hear of the failure", func() bool { return systems.Received(flow.SAP)["108"] != nil })
		assert.Equal(t, []string{"51"}, systems.Received(flow.SAP)["108"])
		type head struct{ Error string }
		failed := clustertest.Query[struct{ Queue struct{ Head head } }](c,
			`query($name: String!) { queue(name: $name) { head { error } } }`, apiclient.Variables{"name": "to-mes:A/B 1"}).Queue.Head
		assert.Contains(t, failed.Error, "a material needs its number and a text")
	})
}

func TestThePagesShowFlowsThatWork(t *testing.T) {
	t.Parallel()
	assert.Contains(t, fileText(t, "../../docs/integrators/flows.md"), fileText(t, exampleFlow+"jobledger.yaml"))

	short := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(fileText(t, "../../README.md"))
	require.NotNil(t, short)
	check := clustertest.Command{Args: []string{"config", "check", clustertest.File(t, "jobledger.yaml", short[1])}}
	assert.Contains(t, strings.ToLower(clustertest.Run(t, check).OK(t)), "to-mes")
}
