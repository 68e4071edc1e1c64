//go:build unix

package clustertest_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/tests/clustertest"
)

func controlled(control, document string) string {
	return strings.Replace(document, "<E1MARAM", "<EDI_DC40>"+control+"</EDI_DC40><E1MARAM", 1)
}

func TestWhatSAPSendsGivesTheRightMaterialAndDeliveries(t *testing.T) {
	var deliveries atomic.Int32
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { deliveries.Add(1) }))
	t.Cleanup(receiver.Close)
	ran := filepath.Join(t.TempDir(), "ran")
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: fmt.Sprintf(`
job_types:
  relay: {processor: http, url: %[1]q, queue: {idoc: material, prefix: "mes:"}}
  unread: {processor: http, url: %[1]q}
  program: {processor: exec, command: [touch, %[2]q]}`, receiver.URL, ran)})
	send := func(t *testing.T, jobType, document string) clustertest.Result {
		return c.CLI("submit", jobType, clustertest.File(t, "idoc.xml", document), "--wait")
	}

	t.Run("an overtaken IDoc", func(t *testing.T) {
		send(t, "SAP-I-01", controlled("<SERIAL>20250101120005</SERIAL>", idoc("LATE", "new"))).OK(t)
		send(t, "SAP-I-01", controlled("<SERIAL>20250101120001</SERIAL>", idoc("LATE", "old"))).OK(t)
		assert.Equal(t, materialState{2, "new"}, material(c, "LATE"))
		type change struct {
			Warning  string
			Material materialState
		}
		changes := decode[[]change](t, c.CLI("history", "LATE", "--replay", "--json").OK(t))
		require.Len(t, changes, 2)
		assert.Equal(t, materialState{2, "new"}, changes[1].Material)
		assert.Contains(t, changes[1].Warning, "did not set type, baseUnit, markedForDeletion, description.EN")
	})

	t.Run("a test IDoc", func(t *testing.T) {
		test := controlled("<TEST>X</TEST>", idoc("TRIAL", "trial"))
		for _, jobType := range []string{"SAP-I-01", "relay", "unread", "program"} {
			send(t, jobType, test).OK(t)
		}
		send(t, "unread", strings.Replace(test, "trial", "Geh\xe4use", 1)).OK(t)
		mixed := "<All>" + test + idoc("REAL", "real") + "</All>"
		requireFailure(t, send(t, "unread", mixed), "mixes IDocs that have the TEST flag")
		assert.Zero(t, material(c, "TRIAL"))
		assert.Zero(t, deliveries.Load())
		_, err := os.Stat(ran)
		assert.ErrorIs(t, err, os.ErrNotExist)

		send(t, "relay", mixed).OK(t)
		assert.EqualValues(t, 1, deliveries.Load())
	})

	t.Run("SAP's URL parameters", func(t *testing.T) {
		for query, want := range map[string]int{
			"sap-client=100&SAP-Language=EN&namespace=urn%3Aa&interface=M&service=S&party=&agency=&scheme=&qos=EO&msgguid=1&MessageId=1&QueueId=Q": 200,
			"sap-client=100&queeu=A": 400,
		} {
			response, err := http.Post(c.Live().URL+"/api/jobs/SAP-I-01?"+query, "text/xml", strings.NewReader(idoc("URL", "x")))
			require.NoError(t, err)
			require.NoError(t, response.Body.Close())
			assert.Equal(t, want, response.StatusCode, query)
		}
	})

	t.Run("text in GraphQL is UTF-8 whatever it declares", func(t *testing.T) {
		clustertest.Query[struct{}](c, `mutation($text: String) { submitJobs(jobs: [{type: "SAP-I-01", payload: {text: $text}}]) { position } }`,
			apiclient.Variables{"text": `<?xml version="1.0" encoding="ISO-8859-1"?>` + idoc("TYPED", "Gehäuse")})
		clustertest.Await(t, "the material", func() bool { return material(c, "TYPED").Revision == 1 })
		assert.Equal(t, "Gehäuse", material(c, "TYPED").Description)
	})
}
