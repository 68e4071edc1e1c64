package cli

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// receiver answers every request with ok, and keeps their bodies by path.
type receiver struct {
	url string
	mu  sync.Mutex
	got map[string][]string
}

func newReceiver(t testing.TB) *receiver {
	r := &receiver{got: map[string][]string{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.got[request.URL.Path] = append(r.got[request.URL.Path], string(body))
		fmt.Fprint(w, `{"status": "ok"}`)
	}))
	t.Cleanup(server.Close)
	r.url = server.URL
	return r
}

func (r *receiver) at(path string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Join(r.got[path], " ")
}

const rehearsedFlow = `
tables:
  units: {EA: piece, KGM: gram}
job_types:
  sap:
    processor: route
    queue: {idoc: material, prefix: "in:"}
    attributes: {material: {idoc: material}}
    then:
      - {type: SAP-I-01}
      - {type: stock, when: '.E1MARAM[0].E1MARCM[0].WERKS == "1000"'}
  SAP-I-01:
    then: [{type: mes, when: '$output.type == "FERT"', send: output}]
  mes:
    processor: http
    url: RECEIVER/mes/{material}
    map: '"\(.revision) \(lookup("units"; .baseUnit))"'
  stock:
    processor: http
    url: RECEIVER/stock/{material}
    map: '.EDI_DC40.DOCNUM | tonumber'
`

// rehearsalRig is a node that runs a configuration against a receiver.
type rehearsalRig struct {
	*auditRig
	*receiver
	yaml  string
	stop  func()
	idocs int
}

func newRehearsalRig(t *testing.T, yaml string) *rehearsalRig {
	r := &rehearsalRig{auditRig: newAuditRig(t, ""), receiver: newReceiver(t), stop: func() {}}
	r.yaml = strings.NewReplacer("RECEIVER", r.receiver.url, "DIR", r.dir).Replace(yaml)
	r.deploy()
	return r
}

// changed returns the running configuration with some replacements, given as pairs.
func (r *rehearsalRig) changed(pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		require.Contains(r.t, r.yaml, pairs[i])
	}
	return strings.NewReplacer(pairs...).Replace(r.yaml)
}

func (r *rehearsalRig) deploy(pairs ...string) {
	r.stop()
	r.yaml = r.changed(pairs...)
	r.file("jobledger.yaml", r.yaml)
	r.stop = r.serve()
}

func (r *rehearsalRig) rehearse(yaml string, flags ...string) gjson.Result {
	r.t.Helper()
	out := r.ok(append([]string{"rehearse", "--json", "--config", r.file("new.yaml", yaml)}, flags...)...)
	require.True(r.t, gjson.Valid(out), out)
	return gjson.Parse(out)
}

// send submits a material to sap, with fields such as "FERT KGM 1000". A dash leaves one out.
func (r *rehearsalRig) send(material, fields string) {
	r.idocs++
	var segment string
	for i, value := range strings.Fields(fields) {
		if value != "-" {
			segment += fmt.Sprintf([]string{"<MTART>%s</MTART>", "<MEINS>%s</MEINS>", "<E1MARCM><WERKS>%s</WERKS></E1MARCM>"}[i], value)
		}
	}
	r.ok("submit", "sap", r.file("idoc.xml", "<P>"+routedIDoc(r.idocs, "MATMAS", "", routedMaterial(material, segment))+"</P>"))
}

// settle waits until nothing is left to run.
func (r *rehearsalRig) settle() {
	r.t.Helper()
	require.EventuallyWithT(r.t, func(c *assert.CollectT) {
		r.ok("jobs", "--limit", "1") // it waits for the read models
		assert.Equal(c, "0", r.value(`(SELECT count(*) FROM jobledger.jobs WHERE state NOT IN ('SUCCEEDED', 'ARCHIVED', 'FAILED'))
			+ (SELECT count(*) FROM jobledger.awaited_follow_ups)`))
	}, 2*time.Minute, 30*time.Millisecond)
}

func (r *rehearsalRig) resubmitChanged(flags ...string) gjson.Result {
	r.t.Helper()
	return gjson.Parse(r.ok(append([]string{"resubmit", "--changed", "--reason", "mended", "--json"}, flags...)...))
}

func (r *rehearsalRig) ledgerJobs() string { return r.value(`SELECT count(*) FROM jobledger.jobs`) }
