package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
)

func TestATestIDocDoesNotLookApplied(t *testing.T) {
	r := newAuditRig(t, "")
	r.serve()
	const remark = "a test IDoc"
	r.submit("SAP-I-01", string(sampleidoc.Material("4711", 1)))
	assert.NotContains(t, r.ok("jobs"), remark)

	flagged := strings.Replace(string(sampleidoc.Material("4711", 2)), "</EDI_DC40>", "<TEST>X</TEST></EDI_DC40>", 1)
	code, _, said := r.run(flagged, "submit", "SAP-I-01", "-", "--wait")
	require.Zero(t, code, said)
	assert.Contains(t, said, remark)
	assert.Contains(t, r.ok("jobs"), remark)
	assert.Contains(t, r.ok("job", gjson.Get(r.ok("jobs", "--json"), "0.id").String()), remark)
}

func TestATestIDocSupersedesNothingAndShowsInAReplay(t *testing.T) {
	r := newAuditRig(t, "")
	r.serve()
	flagged := func(revision int) string {
		return strings.Replace(string(sampleidoc.Material("4711", revision)), "</EDI_DC40>", "<TEST>X</TEST></EDI_DC40>", 1)
	}
	r.submit("SAP-I-01", flagged(1))
	r.submit("SAP-I-01", string(sampleidoc.Material("4711", 2)))
	applied := gjson.Get(r.ok("jobs", "--json"), "0.id").String()
	r.submit("SAP-I-01", flagged(3))

	changes := gjson.Parse(r.ok("history", "4711", "--replay", "--json"))
	assert.Equal(t, "[true,false,true]", changes.Get("#.test").Raw)
	assert.Equal(t, "[0,1,1]", changes.Get("#.revision").Raw)
	assert.Equal(t, 2, strings.Count(r.ok("history", "4711", "--replay"), "a test IDoc came and changed nothing"))
	assert.Equal(t, "[1]", r.ask(`{material(number: "4711") {changes {nodes {revision}}}}`).Get("data.material.changes.nodes.#.revision").Raw)

	r.ok("resubmit", applied, "--reason", "again")
	r.submit("SAP-I-01", string(sampleidoc.Material("4711", 4)))
	assert.Contains(t, r.fails("resubmit", applied, "--reason", "again"), "superseded")
}
