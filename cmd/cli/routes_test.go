package cli

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
)

const sapRoute = `
job_types:
  sap:
    processor: route
    queue:
      - {idoc: material, prefix: "in:"}
      - {idoc: E1EDK01/BELNR, prefix: "in:order:"}
    attributes:
      material: {idoc: material}
      plant: {xpath: //E1MARCM/WERKS}
    then:
      - {type: SAP-I-01, when: '.EDI_DC40.MESTYP == "MATMAS"'}
      - {type: echo, when: '.EDI_DC40.MESTYP == "ORDERS"'}
`

func routedIDoc(number int, kind, control, segments string) string {
	return fmt.Sprintf("<IDOC><EDI_DC40><DOCNUM>%d</DOCNUM><MESTYP>%s</MESTYP>%s</EDI_DC40>%s</IDOC>", number, kind, control, segments)
}

func routedMaterial(number, fields string) string {
	return "<E1MARAM><MATNR>" + number + "</MATNR>" + fields + "</E1MARAM>"
}

func routedOrder(number int, kind string) string {
	return routedIDoc(number, kind, "", "<E1EDK01><BELNR>45</BELNR></E1EDK01>")
}

// awaitJobs returns a type's jobs, oldest first, once just so many are in a state.
func (r *auditRig) awaitJobs(jobType, state string, count int) (jobs []gjson.Result) {
	r.t.Helper()
	require.EventuallyWithT(r.t, func(c *assert.CollectT) {
		_, listed, _ := r.run("", "jobs", "--type", jobType, "--state", state, "--json")
		jobs = gjson.Get(listed, "@reverse").Array()
		assert.Len(c, jobs, count)
	}, 2*time.Minute, 50*time.Millisecond, "%s jobs of %s", state, jobType)
	return jobs
}

func (r *auditRig) payloadOf(job gjson.Result) string {
	return r.ok("job", job.Get("id").String(), "--payload")
}

func TestARouteTakesAMixedPacketAndPassesEachMessageOnOnce(t *testing.T) {
	r := newAuditRig(t, sapRoute+`
  SAP-I-01:
    then: [{type: mes, when: '$output.type == "FERT"', send: output}]
`, echoType("mes"))
	r.serve()
	packet := `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body><Packet>` +
		routedIDoc(1, "MATMAS", "", routedMaterial("007", "<MTART>FERT</MTART>")+routedMaterial("B", "<MTART>ROH</MTART>")) +
		routedOrder(2, "ORDERS") +
		routedIDoc(3, "MATMAS", "<TEST>X</TEST>", routedMaterial("007", "<MTART>HALB</MTART>")) +
		routedIDoc(4, "MATMAS", "", routedMaterial("007", "<MEINS>EA</MEINS>")) +
		`</Packet></s:Body></s:Envelope>`
	post := func() string {
		response, err := http.Post(r.env["JOBLEDGER_URL"]+"/api/jobs/sap", "text/xml", strings.NewReader(packet))
		require.NoError(t, err)
		defer response.Body.Close()
		reply, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.Equal(t, http.StatusOK, response.StatusCode, "%s", reply)
		return string(reply)
	}
	reply := post()
	assert.Equal(t, 4, strings.Count(reply, "<IdocAssign>"))
	assert.Equal(t, reply, post(), "a resent packet is answered with its first jobs")

	r.awaitJobs("sap", "succeeded", 5)
	r.awaitJobs("SAP-I-01", "succeeded", 3)
	order := r.awaitJobs("echo", "succeeded", 1)[0]
	assert.Equal(t, "echo:in:order:45", order.Get("queue").String())
	assert.Contains(t, r.payloadOf(order), "<BELNR>45</BELNR>")

	sent := r.awaitJobs("mes", "succeeded", 2)
	assert.Equal(t, "mes:7", sent[1].Get("queue").String())
	assert.Equal(t, "7", sent[1].Get("attributes.material").String())
	material := r.ask(`{material(number: "7") {number type baseUnit description descriptions {language text} markedForDeletion revision}}`)
	assert.JSONEq(t, material.Get("data.material").Raw, r.payloadOf(sent[1]))
	assert.Equal(t, `["FERT",null]`, gjson.Get(r.payloadOf(sent[0]), "[type,baseUnit]").Raw)

	changes := gjson.Parse(r.ok("history", "7", "--replay", "--json"))
	assert.Equal(t, `["1","4"]`, changes.Get("#.idoc").Raw)
}

func TestAnUnmatchedMessageBlocksOnlyItsQueueUntilARuleTakesIt(t *testing.T) {
	r := newAuditRig(t, sapRoute)
	stop := r.serve()
	packet := "<P>" + routedIDoc(1, "MATQM", "", routedMaterial("A", "")) + routedIDoc(2, "MATMAS", "", routedMaterial("A", "")) + routedOrder(3, "ORDERS") + "</P>"
	r.ok("submit", "sap", r.file("packet.xml", packet))
	failed := r.awaitJobs("sap", "failed", 1)[0].Get("id").String()
	assert.Contains(t, r.ok("job", failed), `MESTYP is "MATQM". Add an entry to job_types.sap.then`)
	r.awaitJobs("echo", "succeeded", 1)
	r.awaitJobs("SAP-I-01", "succeeded", 0)

	stop()
	r.file("jobledger.yaml", sapRoute+`      - {type: echo, when: '.EDI_DC40.MESTYP == "MATQM"'}
    unmatched: ignore
`)
	r.serve()
	r.ok("restart", failed)
	assert.Equal(t, "echo:in:A", r.awaitJobs("echo", "succeeded", 2)[1].Get("queue").String())
	r.awaitJobs("SAP-I-01", "succeeded", 1)

	r.submit("sap", "<P>"+routedOrder(4, "ORDCHG")+"</P>")
	ignored := r.awaitJobs("sap", "succeeded", 4)[3].Get("id").String()
	assert.Contains(t, r.ok("job", ignored), "no entry of then matches this message")
}

func TestAChangedListOfSelectorsHoldsBackOnlyIfAWaitingJobWouldMove(t *testing.T) {
	r := newAuditRig(t, sapRoute)
	stop := r.serve()
	r.ok("submit", "sap", r.file("first.xml", "<P>"+routedOrder(1, "ORDCHG")+"</P>"))
	r.awaitJobs("sap", "failed", 1)
	next := r.file("next.xml", "<P>"+routedOrder(2, "ORDERS")+"</P>")

	stop()
	r.file("jobledger.yaml", strings.Replace(sapRoute, "    queue:\n", "    queue:\n      - {idoc: docnum}\n", 1))
	stop = r.serve()
	assert.Contains(t, r.fails("submit", "sap", next), "its queue rule has changed")

	stop()
	r.file("jobledger.yaml", strings.Replace(sapRoute, "    attributes:\n", "      - {idoc: docnum}\n    attributes:\n", 1))
	r.serve()
	r.ok("submit", "sap", next)
}

func TestAFollowUpAndItsCopyHaveEveryValueOfAnInheritedAttribute(t *testing.T) {
	r := newAuditRig(t, sapRoute+"      - {type: plants}\n", processors.Type{
		Name: "plants",
		Processor: processors.Func(func(_ context.Context, job *processors.Job) error {
			return job.SetJSONResult(job.AttributeValues("plant"))
		}),
	})
	r.serve()
	const plant = "<E1MARCM><WERKS>%d</WERKS></E1MARCM>"
	r.submit("sap", "<P>"+routedIDoc(1, "MATMAS", "", routedMaterial("A", fmt.Sprintf(plant+plant+plant, 2000, 1000, 2000)))+"</P>")
	r.ok("resubmit", r.awaitJobs("plants", "succeeded", 1)[0].Get("id").String(), "--reason", "again")
	for _, job := range r.awaitJobs("plants", "succeeded", 2) {
		assert.JSONEq(t, `["2000","1000"]`, r.ok("job", job.Get("id").String(), "--result"))
	}
}

func TestAJobShowsThatAnAttributeHadTooManyValues(t *testing.T) {
	r := newAuditRig(t, "job_types: {echo: {attributes: {item: {json: items}}}}")
	r.serve()
	items := "0"
	for i := range domain.MaxAttributeValues {
		items += fmt.Sprintf(",%d", i+1)
	}
	r.submit("echo", `{"items":[`+items+`]}`)
	assert.Contains(t, r.ok("job", r.awaitJobs("echo", "succeeded", 1)[0].Get("id").String()), "truncated=item")
}
