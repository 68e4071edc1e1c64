package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestConfigCheckNamesARetentionThatLacksColdStorage(t *testing.T) {
	const kept = "job_types: {SAP-I-01: {retention: 90d}}\n"
	file := filepath.Join(t.TempDir(), "jobledger.yaml")
	for yaml, cause := range map[string]string{
		kept: `line 1: the job type "SAP-I-01" has a retention, and there is no cold storage`,
		kept + "housekeeping: {storage: 'file:///srv/cold'}":      "",
		kept + "housekeeping: {archive: {cron: 'off'}}":           "",
		"job_types: {SAP-I-01: {retention: 90d, archive: false}}": "",
		"exports: {retention: 7d}":                                "",
	} {
		require.NoError(t, os.WriteFile(file, []byte(yaml), 0o600))
		code, _, stderr := runOffline(t, nil, "config", "check", file)
		assert.Equal(t, cause == "", code == 0, "%s: %s", yaml, stderr)
		assert.Contains(t, stderr, cause)
	}
}
