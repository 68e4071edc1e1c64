package cli

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestARouteAndAMappingThatChangeTogetherDeliverEachMessageOnce(t *testing.T) {
	r := newRehearsalRig(t, rehearsedFlow)
	for _, plant := range []string{"1000", "2000", "1000", "1000"} {
		r.send("A", "FERT EA "+plant)
	}
	r.settle()
	firstRound := time.Now().UTC().Format(time.RFC3339Nano)
	delivered := "1 3 4"
	expect := func(more string) {
		t.Helper()
		r.settle()
		delivered += " " + more
		assert.Equal(t, delivered, r.at("/stock/A"))
		assert.Zero(t, r.resubmitChanged("--with-later").Get("changed").Int())
		assert.Empty(t, r.rehearse(r.yaml).Get("changed").Array())
	}

	r.deploy(`== "1000"`, `<= "2000"`, "| tonumber", "| tonumber + 10")
	r.ok("pause", "type", "sap")
	assert.EqualValues(t, 4, r.resubmitChanged("--with-later").Get("changed").Int())
	assert.Zero(t, r.resubmitChanged("--with-later").Get("changed").Int(), "while the routes' copies wait")
	r.ok("resume", "type", "sap")
	expect("11 12 13 14")

	// The deliveries that were made anew stand for the old ones, also where the filter matches only those.
	r.deploy("+ 10", "+ 20")
	assert.Equal(t, `["21","23","24"]`, r.rehearse(r.yaml, "--type", "stock", "--created-to", firstRound).Get("changed.#.after").Raw)
	r.resubmitChanged("--with-later", "--created-to", firstRound)
	expect("21 22 23 24")
}

func TestADeliveryThatIsMadeAnewFromTwoLevelsAboveIsNotCopiedToo(t *testing.T) {
	r := newRehearsalRig(t, strings.Replace(rehearsedFlow, "{type: SAP-I-01}", `{type: SAP-I-01, when: '.E1MARAM[0].MEINS == "KGM"'}`, 1))
	r.send("A", "FERT EA 1000")
	r.send("A", "FERT KGM 1000")
	r.settle()
	r.deploy(`== "KGM"`, `!= null`, "gram", "kg")
	r.resubmitChanged("--with-later")
	r.settle()
	assert.Equal(t, `"1 gram" "2 piece" "3 kg"`, r.at("/mes/A"))
	assert.Zero(t, r.resubmitChanged("--with-later").Get("changed").Int())
}

func TestASecondRunFinishesAResubmissionThatBrokeOff(t *testing.T) {
	r := newRehearsalRig(t, `job_types: {out: {processor: http, url: "RECEIVER/{queue}", queue: {csv: Q}, map: '.N | sub("^0$"; "gram")'}}`)
	const each = 260 // two queues take more than one write
	rows := "Q,N\n"
	for n := range each {
		rows += fmt.Sprintf("A,%d\nB,%d\n", n, n)
	}
	r.ok("submit", "out", r.file("rows.csv", rows))
	r.settle()
	before := r.at("/B")
	r.deploy("gram", "kg")

	last := r.value(`SELECT id FROM jobledger.jobs ORDER BY position DESC LIMIT 1`)
	r.asSuperuser(`ALTER TABLE commits ADD CONSTRAINT breaks CHECK (events NOT LIKE '%"copyOf":"` + last + `"%')`)
	r.fails("resubmit", "--changed", "--with-later", "--reason", "mended")
	r.asSuperuser(`ALTER TABLE commits DROP CONSTRAINT breaks`)
	assert.EqualValues(t, each, r.resubmitChanged("--with-later").Get("changed").Int())
	r.settle()
	for _, path := range []string{"/A", "/B"} {
		assert.Equal(t, before+" "+strings.Replace(before, "gram", "kg", 1), r.at(path))
	}
}

func TestAFollowUpThatIsMadeAgainBehindALateOneUndoesNothingInItsOtherQueues(t *testing.T) {
	r := newRehearsalRig(t, `
job_types:
  whole:
    processor: route
    queue: {xpath: //MESTYP}
    unmatched: ignore
    then: [{type: each, when: '(.EDI_DC40.DOCNUM | tonumber) == 2'}]
  each: {processor: http, url: RECEIVER/each, queue: {idoc: material}}
`)
	send := func(jobType string, number int, materials string) {
		r.ok("submit", jobType, r.file("idoc.xml", "<P>"+routedIDoc(number, "MATMAS", "", materials)+"</P>"))
		r.settle()
	}
	send("whole", 1, routedMaterial("K1", ""))
	send("whole", 2, routedMaterial("K1", "")+routedMaterial("K2", ""))
	send("each", 3, routedMaterial("K2", ""))
	r.deploy(`== 2`, `<= 2`)
	assert.Contains(t, r.fails("resubmit", "--changed", "--with-later", "--type", "whole", "--reason", "mended"), `in queue "K2"`)
}
