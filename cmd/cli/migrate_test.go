package cli

import (
	"net/http"
	"net/http/httptest"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestServeFindsNothingToMigrateAfterMigrate(t *testing.T) {
	hook := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(hook.Close)
	r := newAuditRig(t, "alerts: {url: '"+hook.URL+"'}")
	r.useDatabase(pgtest.URL(t))
	const applied = `SELECT string_agg(m::text, E'\n' ORDER BY m::text) FROM jobledger.migrations m`

	r.ok("migrate")
	migrated := r.value(applied)
	r.serve("--no-auth=false") // with tokens and alerts, a node uses every table

	assert.Equal(t, migrated, r.value(applied))
	assert.Contains(t, migrated, "alerts")
}

func TestTheCommandsForSettingUpPrintJSON(t *testing.T) {
	r := newAuditRig(t, "")
	r.useDatabase(pgtest.URL(t))
	assert.JSONEq(t, `{"upToDate": true}`, r.ok("migrate", "--json"))

	created := gjson.Parse(r.ok("token", "create", "sap", "--role", "submitter", "--json"))
	assert.Equal(t, "sap", created.Get("name").String())
	assert.NotEmpty(t, created.Get("token").String())
	assert.JSONEq(t, `{"revoked": "sap"}`, r.ok("token", "revoke", "sap", "--json"))

	_, about, _ := runOffline(t, nil, "version", "--json")
	assert.Equal(t, runtime.GOOS, gjson.Get(about, "os").String())
}
