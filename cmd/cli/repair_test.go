package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestADryRunNeedsNoReason(t *testing.T) {
	r := newAuditRig(t, "")
	r.serve()
	r.submit("echo", "done", "a")
	r.ok("submit", "echo", r.file("later", "x"), "--queue", "b", "--run-at", "+1h")

	assert.Contains(t, r.ok("resubmit", "--queue", "a", "--dry-run"), "echo in a\nWould resubmit 1 job.\n")
	assert.Contains(t, r.ok("archive", "--queue", "b", "--dry-run"), "Would archive 1 job")
	assert.Contains(t, r.ask(`{operatorActions {nodes {type}}}`).Raw, `"nodes":[{"type":"ConfigurationChanged"}]`)
}

func TestPausingANodeThatIsNotThereWarns(t *testing.T) {
	r := newAuditRig(t, "")
	r.serve("--node", "plant-1")
	r.submit("echo", "the node has joined", "a")

	code, _, stderr := r.run("", "pause", "executor", "--node", "plant1")
	assert.Zero(t, code)
	assert.Contains(t, stderr, `there is no node "plant1", so nothing is held until one joins by that name. The nodes are ["plant-1"]`)

	code, _, stderr = r.run("", "pause", "executor", "--node", "plant-1")
	assert.Zero(t, code)
	assert.Empty(t, stderr)
}
