package cli

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func TestAResourceWhoseSystemIsDownIsNotListedAsAvailable(t *testing.T) {
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }))
	defer down.Close()
	r := newAuditRig(t, `
resources: {mes: {concurrency: 4}}
job_types:
  to-mes: {processor: http, url: "`+down.URL+`", resources: [mes]}
`)
	r.serve()
	r.ok("submit", "to-mes", r.file("order.txt", "x"))

	cause := "POST " + down.URL + " answered 503"
	require.Eventually(t, func() bool { return strings.Contains(r.ok("resources"), "unavailable: "+cause) }, time.Minute, 50*time.Millisecond)
	assert.Contains(t, gjson.Get(r.ok("status", "--json"), "resources.0.outage").Str, cause)
}
