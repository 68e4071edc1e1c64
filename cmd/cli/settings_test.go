package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func TestStatusNamesTheSettingsInWhichANodeDiffers(t *testing.T) {
	const usual = `
job_types:
  to-mes: {processor: http, url: "http://127.0.0.1:1/production", headers: {Authorization: Bearer first-secret}}
  report: {processor: exec, command: [./report.sh], dir: work}
`
	r := newAuditRig(t, usual)
	r.serve("--node", "a")
	// The same settings in another folder, on a smaller machine.
	elsewhere := &auditRig{t: t, dir: t.TempDir()}
	r.serve("--node", "b", "--config", elsewhere.file("copy.yaml", "concurrency: 2\nlease: 20000ms"+usual))
	odd := strings.NewReplacer("production", "test", "first-secret", "second-secret").Replace(usual) + "  extra: {processor: matmas, attempts: 2}\n"
	r.serve("--node", "c", "--config", r.file("odd.yaml", "lease: 20s"+odd))

	var nodes gjson.Result
	require.Eventually(t, func() bool {
		nodes = gjson.Get(r.ok("status", "--json"), "cluster.nodes")
		return len(nodes.Array()) == 3
	}, time.Minute, 50*time.Millisecond)
	assert.JSONEq(t, `[false, false, true]`, nodes.Get("#.settingsDiffer").Raw)
	assert.JSONEq(t, `[[], [], ["job_types.extra", "job_types.to-mes.headers.Authorization", "job_types.to-mes.url"]]`, nodes.Get("#.differingSettings").Raw)
	assert.Contains(t, r.ok("status"), "its settings differ: job_types.extra, ")

	stored := r.value(`SELECT string_agg(s::text, '') FROM jobledger.settings s`)
	assert.NotContains(t, stored, "secret")
	assert.NotContains(t, stored, "production")
}

func TestFingerprintsOfSettingsDependOnTheDatabase(t *testing.T) {
	digests := make(chan string, 2)
	t.Run("databases", func(t *testing.T) {
		for _, name := range []string{"one", "other"} {
			t.Run(name, func(t *testing.T) {
				r := newAuditRig(t, "")
				r.serve()
				digests <- r.value(`SELECT fingerprints ->> 'lease' FROM jobledger.settings`)
			})
		}
	})
	require.Len(t, digests, 2)
	assert.NotEqual(t, <-digests, <-digests)
}

func TestAURLInTheWrongPlaceIsNotRepeatedWithItsPassword(t *testing.T) {
	r := &auditRig{t: t}
	for _, args := range [][]string{
		{"migrate", "postgres://ann:hunter2@127.0.0.1:1/jobs"},
		{"migrate", "--database", "host=127.0.0.1 password = hunter2 port=x"},
		{"migrate", "--database", "postgres://127.0.0.1:1/jobs", "--ledger", "esdb://admin:hunter2"},
	} {
		code, stdout, stderr := r.run("", append(args, "--data", t.TempDir())...)
		assert.NotZero(t, code)
		assert.NotContains(t, stdout+stderr, "hunter2")
	}
}
