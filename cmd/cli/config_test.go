package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
)

func TestConfigCheckPrintsItsVerdictAsJSON(t *testing.T) {
	r := newAuditRig(t, "")
	good := r.ok("config", "check", "--json")
	assert.Equal(t, "true", gjson.Get(good, "valid").Raw)
	assert.Contains(t, gjson.Get(good, "jobTypes").Raw, `"echo"`)

	code, bad, _ := r.run("", "config", "check", r.file("bad.yaml", "leese: 1s\n"), "--json")
	assert.Equal(t, command.ExitFailure, code)
	assert.Equal(t, "false", gjson.Get(bad, "valid").Raw)
	assert.Contains(t, gjson.Get(bad, "error").Str, "leese")
}
