package cli

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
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

func TestChangingOnePartOfALimitUndoesNobodysChangeOfTheOther(t *testing.T) {
	r := newAuditRig(t, "resources: {mes: {concurrency: 4, rate: 5/10m}}")
	r.serve()
	limit := func() string { return gjson.Get(r.ok("resources", "--json"), "0.[concurrency,rate]").Raw }
	r.ok("limit", "mes", "--concurrency", "3")
	r.ok("limit", "mes", "--concurrency", "none")
	r.ok("limit", "mes", "--rate", "9/s")
	require.Equal(t, `[null,"9/s"]`, limit())

	node, err := url.Parse(r.env["JOBLEDGER_URL"])
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(node)
	anotherOperator := sync.OnceFunc(func() { r.run("", "limit", "mes", "--concurrency", "1") })
	proxy.ModifyResponse = func(*http.Response) error { // between the command's read and its change
		anotherOperator()
		return nil
	}
	front := httptest.NewServer(proxy)
	defer front.Close()

	assert.Contains(t, r.fails("limit", "mes", "--rate", "20/s", "--url", front.URL), "has been changed meanwhile")
	assert.Equal(t, `[1,"9/s"]`, limit())
}
