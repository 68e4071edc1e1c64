package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func TestStatusNamesAHeldBackTypeBeforeAnythingIsRefused(t *testing.T) {
	r := newAuditRig(t, "job_types: {echo: {queue: {json: id, prefix: 'old:'}}}")
	stop := r.serve()
	r.ok("pause", "queue", "old:7", "--reason", "to keep the job")
	code, _, said := r.run(`{"id":7}`, "submit", "echo", "-")
	require.Zero(t, code, said)
	job := gjson.Get(r.ok("jobs", "--json"), "0.id").String()
	assert.NotContains(t, r.ok("status"), "held back")
	stop()

	r.file("jobledger.yaml", "job_types: {echo: {queue: {json: id, prefix: 'new:'}}}")
	r.serve()
	assert.Regexp(t, `(?s)Warning: the job type "echo" is held back.*`+job+` +old:7 +new:7`, r.ok("status"))
	assert.Equal(t, job, gjson.Get(r.ok("status", "--json"), "heldBackTypes.0.jobs.0.id").Str)
	assert.Equal(t, "1", r.value(`SELECT count(*) FROM jobledger.queue_rules WHERE type = 'echo'`), "looking announces no rule")

	r.ok("archive", job, "--reason", "obsolete")
	assert.NotContains(t, r.ok("status"), "held back")
}
