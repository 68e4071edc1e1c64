package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestConfigCheckFindsAnAcknowledgeThatCannotWork(t *testing.T) {
	for key, want := range map[string]string{
		"{type: to-sap, every: 1s}":  "",
		"{type: to-spa}":             `line 5: job_types.SAP-I-01.acknowledge: there is no job type "to-spa"`,
		"{type: SAP-I-01}":           "line 5: job_types.SAP-I-01.acknowledge: the job type \"SAP-I-01\" cannot send its own",
		"{every: 1m}":                "line 5: job_types.SAP-I-01.acknowledge: the key type is missing",
		"{type: to-sap, every: 1ms}": "line 5: job_types.SAP-I-01.acknowledge.every: 1ms is below the minimum",
	} {
		file := filepath.Join(t.TempDir(), "jobledger.yaml")
		text := "job_types:\n  to-sap: {processor: http, url: \"http://127.0.0.1:1\"}\n  SAP-I-01:\n    attempts: 2\n    acknowledge: " + key + "\n"
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		code, _, stderr := runOffline(t, nil, "config", "check", file)
		assert.Equal(t, want == "", code == 0, key)
		assert.Contains(t, stderr, want)
	}
}
