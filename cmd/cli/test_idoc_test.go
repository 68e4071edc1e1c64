package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/internal/sampleidoc"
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
