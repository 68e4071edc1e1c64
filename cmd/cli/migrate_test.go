package cli

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestServeFindsNothingToMigrateAfterMigrate(t *testing.T) {
	hook := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(hook.Close)
	r := newAuditRig(t, "alerts: {url: '"+hook.URL+"'}")
	const applied = `SELECT string_agg(m::text, E'\n' ORDER BY m::text) FROM jobledger.migrations m`

	r.ok("migrate")
	migrated := r.value(applied)
	r.serve("--no-auth=false") // with tokens and alerts, a node uses every table

	assert.Equal(t, migrated, r.value(applied))
	assert.Contains(t, migrated, "alerts")
}
