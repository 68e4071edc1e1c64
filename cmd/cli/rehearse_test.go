package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/tests/esdbtest"
)

func TestARehearsalShowsExactlyWhatWouldGoDifferentlyAndHasNoEffect(t *testing.T) {
	r := newRehearsalRig(t, rehearsedFlow)
	for _, message := range [][2]string{{"A", "FERT KGM 1000"}, {"B", "ROH EA 2000"}, {"A", "- EA 2000"}, {"C", "FERT PAL 1000"}} {
		r.send(message[0], message[1])
		r.settle() // the follow-ups of different queues are otherwise created in no particular order
	}
	jobs := r.ledgerJobs()

	same := r.rehearse(strings.ReplaceAll(r.yaml, r.receiver.url, "${NOT_SET_ANYWHERE}"))
	assert.JSONEq(t, `{"jobs": `+jobs+`, "changed": [], "unknown": [], "stillFailing": 1, "notes": []}`, same.Raw)

	for name, c := range map[string]struct {
		change []string
		want   string // the queue, before and after of each
	}{
		"a table": {[]string{"gram", "kg"}, `[["mes:A", "\"1 gram\"", "\"1 kg\""]]`},
		"a route": {[]string{`== "1000"`, `== "1000" and $job.queue != "in:C"`}, `[["in:C", "follow-up: SAP-I-01\nfollow-up: stock", "follow-up: SAP-I-01"]]`},
		// A's second message names no type, so only the folded material has it.
		"an output": {[]string{`$output.type == "FERT"`, `$output.type == "FERT" and $output.revision < 2`}, `[["A", "follow-up: mes, which gets\n{\"number\":\"A\",\"type\":\"FERT\",` +
			`\"baseUnit\":\"EA\",\"description\":null,\"descriptions\":[],\"markedForDeletion\":false,\"revision\":2}", "no follow-up"]]`},
		"a path": {[]string{"/stock/{material}", "/items/{material}"},
			`[["stock:in:A", "request: POST …/stock/A\n1", "request: POST …/items/A\n1"], ["stock:in:C", "request: POST …/stock/C\n4", "request: POST …/items/C\n4"]]`},
		"a reply": {[]string{"| tonumber'", `| tonumber'` + "\n    succeeds: '$output.status == \"ok\" and $job.attributes.material == \"A\"'"},
			`[["stock:in:C", "4", "fails: succeeds is false for the reply that it got"]]`},
	} {
		got := r.rehearse(r.changed(c.change...))
		assert.JSONEq(t, c.want, got.Get("changed.#.[queue,before,after]").Raw, name)
		assert.Empty(t, got.Get("unknown").Array(), name)
	}

	mended := r.rehearse(r.changed("EA: piece", "PAL: pallet"), "--type", "mes").Get("changed").Array()
	require.Len(t, mended, 2)
	assert.Regexp(t, `^fails: .*lacks a key: "EA"`, mended[0].Get("after").String())
	assert.Regexp(t, `^fails: .*lacks a key: "PAL"`, mended[1].Get("before").String())
	assert.Equal(t, `["FAILED","\"1 pallet\""]`, mended[1].Get("[state,after]").Raw)

	bytes := r.rehearse(r.changed(", send: output}", "}"), "--queue", "C").Get("changed.0")
	assert.Contains(t, bytes.Get("before").String(), `"baseUnit":"PAL"`)
	assert.Equal(t, "follow-up: mes", bytes.Get("after").String())

	unmatched := r.rehearse(r.changed("      - {type: SAP-I-01}\n", ""), "--queue", "in:B")
	assert.Equal(t, "fails: no entry of then matches this message", unmatched.Get("changed.0.after").String())

	unset := r.rehearse(r.changed(`"1000"`, `"${NOT_SET_ANYWHERE}"`))
	assert.Equal(t, `["sap","sap","sap","sap"]`, unset.Get("unknown.#.type").Raw)
	assert.Contains(t, unset.Get("unknown.0.reason").String(), "NOT_SET_ANYWHERE")

	r.file("units.csv", "EA;piece\nKGM;kg\n")
	text := r.ok("rehearse", "--config", r.file("new.yaml", r.changed("{EA: piece, KGM: gram}", "units.csv")))
	assert.Regexp(t, `mes in mes:A, SUCCEEDED\n  - "1 gram"\n  \+ "1 kg"\n\nRehearsed \d+ jobs: 1 would change, 1 that failed would fail again, 0 unknown`, text)
	assert.Regexp(t, `new.yaml, line \d+: job_types.mes.map`, r.fails("rehearse", "--config", r.file("new.yaml", r.changed(`lookup("units"`, `lookup("unit"`))))

	assert.Equal(t, jobs, r.ledgerJobs())
	assert.Equal(t, `"1 gram" "2 piece"`, r.at("/mes/A"))
	reads := func() int { return len(gjson.Parse(r.reads("--json")).Array()) }
	before := reads()
	r.rehearse(r.yaml)
	assert.Equal(t, before+1, reads())
}

func (r *rehearsalRig) paste(yaml, arguments string) gjson.Result {
	text, _ := json.Marshal(yaml)
	return r.ask(fmt.Sprintf(`{rehearse(configuration: {text: %s}%s) {jobs notes next changed {queue after} unknown {id reason}}}`, text, arguments))
}

func TestARehearsalRefusesATableFileThatItWouldNotUse(t *testing.T) {
	r := newRehearsalRig(t, rehearsedFlow)
	refusal := func(table, files string) string {
		text, _ := json.Marshal(r.changed("{EA: piece, KGM: gram}", table))
		return r.ask(fmt.Sprintf(`{rehearse(configuration: {text: %s, tables: [%s]}) {jobs}}`, text, files)).Get("errors.0.message").String()
	}
	const units = `{table: "units", file: {text: "EA,piece"}}`
	assert.Empty(t, refusal("units.csv", units))
	assert.Regexp(t, `for the table "unit".*one of these: units`, refusal("units.csv", `{table: "unit", file: {text: "EA,piece"}}`))
	assert.Contains(t, refusal("{EA: each}", units), "no such table with a file")
	assert.Contains(t, refusal("units.csv", units+units), "two files")
}

func TestAPastedConfigurationGetsNoFileAndNoVariableOfTheNodeAndComesInPages(t *testing.T) {
	r := newRehearsalRig(t, rehearsedFlow)
	r.send("A", "FERT KGM 1000")
	r.send("A", "FERT EA 1000")
	r.settle()
	private := r.file("private.csv", "KGM,private\nEA,private\n")

	lent := r.paste(r.changed("{EA: piece, KGM: gram}", private), "")
	assert.Empty(t, lent.Get("data.rehearse.changed").Array(), lent.Raw)
	assert.Contains(t, lent.Get("data.rehearse.notes.0").String(), "the node's own table")
	assert.Contains(t, r.paste(r.changed("tables:\n", "tables:\n  other: "+private+"\n"), "").Get("errors.0.message").String(), "the file was not sent")

	variable := r.paste(r.changed("gram", `"${PATH}"`), "")
	assert.Len(t, variable.Get("data.rehearse.unknown").Array(), 2)
	assert.NotContains(t, variable.Raw, os.Getenv("PATH"))

	program := r.paste(r.yaml+"  run: {processor: exec, command: [touch, "+r.path("ran")+"], agent: a, script: "+r.path("absent")+"}\n", "")
	assert.Empty(t, program.Get("errors").Array())
	assert.NoFileExists(t, r.path("ran"))

	var afters []string
	var jobs int64
	for after := "null"; ; {
		page := r.paste(r.changed("| tonumber", "| tonumber + 10"), ", first: 1, after: "+after).Get("data.rehearse")
		jobs += page.Get("jobs").Int()
		if job := page.Get("changed.0"); job.Exists() {
			afters = append(afters, job.Get("after").String())
		}
		if after = page.Get("next").Raw; after == "null" || after == "" {
			break
		}
	}
	assert.Equal(t, []string{"11", "12"}, afters)
	assert.Equal(t, r.ledgerJobs(), fmt.Sprint(jobs))

	gone := r.paste(r.yaml, `, filter: {ids: ["00000000-0000-7000-8000-000000000000"]}`)
	assert.Contains(t, gone.Get("data.rehearse.unknown.0.reason").String(), "forgotten")
}

func TestResubmittingWhatHasChangedLeavesTheLatestValuesAndFindsNothingTheSecondTime(t *testing.T) {
	r := newRehearsalRig(t, rehearsedFlow)
	r.send("A", "FERT KGM 2000")
	r.send("A", "FERT EA 2000")
	r.send("B", "FERT EA 2000")
	r.settle()
	r.deploy("gram", "kg")
	assert.Contains(t, r.fails("resubmit", "--changed", "--reason", "mended"), "superseded")
	assert.Equal(t, `[["mes:A",false],["mes:A",true]]`, r.resubmitChanged("--with-later", "--dry-run").Get("jobs.#.[queue,later]").Raw)

	r.ok("pause", "queue", "mes:A")
	assert.EqualValues(t, 2, r.resubmitChanged("--with-later").Get("changed").Int())
	assert.Zero(t, r.resubmitChanged("--with-later").Get("changed").Int(), "while the copies wait")
	r.ok("resume", "queue", "mes:A")
	r.settle()
	assert.Zero(t, r.resubmitChanged("--with-later").Get("changed").Int())
	assert.Equal(t, `"1 gram" "2 piece" "1 kg" "2 piece"`, r.at("/mes/A"))
	assert.Equal(t, `"1 piece"`, r.at("/mes/B"))
	assert.Equal(t, `[3,0]`, r.rehearse(r.yaml, "--type", "mes").Get("[jobs,changed.#]").Raw)

	r.deploy("KGM: kg", "LTR: litre")
	assert.Contains(t, r.fails("resubmit", "--changed", "--with-later", "--reason", "mended"), "would fail")
}

func TestARoutesCopyMakesOnlyWhatIsLackingAndNoStaleDataComesLast(t *testing.T) {
	r := newRehearsalRig(t, rehearsedFlow)
	r.send("A", "FERT EA 1000")
	r.send("A", "FERT EA 2000")
	r.send("A", "FERT EA 1000")
	r.send("A", "FERT EA 3000")
	r.settle()
	r.deploy(`== "1000"`, `<= "2000"`)
	assert.EqualValues(t, 3, r.resubmitChanged("--with-later").Get("changed").Int())
	r.settle()
	assert.Equal(t, "1 3 2 3", r.at("/stock/A"))
	r.awaitJobs("sap", "succeeded", 7)
	r.awaitJobs("SAP-I-01", "succeeded", 4)
	assert.Zero(t, r.resubmitChanged("--with-later").Get("changed").Int())

	// What an earlier copy has made is not made again when a rule goes and comes back.
	r.deploy(`<= "2000"`, `== "1000"`)
	assert.EqualValues(t, 3, r.resubmitChanged("--with-later").Get("changed").Int())
	r.settle()
	assert.Empty(t, r.rehearse(r.yaml).Get("changed").Array())
	r.deploy(`== "1000"`, `<= "2000"`)
	r.resubmitChanged("--with-later")
	r.settle()
	assert.Equal(t, "1 3 2 3", r.at("/stock/A"))
	assert.Zero(t, r.resubmitChanged("--with-later").Get("changed").Int())

	// A newer message that did not come through the route cannot be put behind a late follow-up.
	r.send("B", "FERT EA 3000")
	r.settle()
	r.ok("submit", "stock", r.file("direct.json", `{"EDI_DC40": {"DOCNUM": "99"}}`), "--queue", "stock:in:B")
	r.deploy(`<= "2000"`, `<= "3000"`)
	assert.Contains(t, r.fails("resubmit", "--changed", "--with-later", "--queue", "in:B", "--reason", "mended"), "did not come through that job's queue")
}

func TestANewReceiverOfMaterialsGetsThemAndTheOldOneGetsNothing(t *testing.T) {
	// The other tests have PostgreSQL as their ledger.
	r := newRehearsalRig(t, "ledger: "+esdbtest.URL(t)+rehearsedFlow+"  lab: {processor: http, url: 'RECEIVER/lab/{material}', map: .baseUnit}\n")
	r.send("A", "FERT KGM")
	r.send("A", "- EA")
	r.settle()
	r.deploy("send: output}]", "send: output}, {type: lab, send: output}]")
	assert.EqualValues(t, 2, r.resubmitChanged("--with-later").Get("changed").Int())
	r.settle()
	assert.Equal(t, `"KGM" "EA"`, r.at("/lab/A"))
	assert.Equal(t, `"1 gram" "2 piece"`, r.at("/mes/A"))
	assert.Zero(t, r.resubmitChanged("--with-later").Get("changed").Int())
}

func TestAnEditedJobIsRehearsedByThePayloadThatRanAndAFileByItsName(t *testing.T) {
	r := newRehearsalRig(t, `job_types: {out: {processor: file, url: "file://DIR", name: "{id}.json", map: '.n + 1'}}`)
	r.ok("submit", "out", r.file("wrong.json", `{"n": "one"}`))
	id := r.awaitJobs("out", "failed", 1)[0].Get("id").String()
	r.ok("edit", id, r.file("right.json", `{"n": 1}`), "--reason", "a number")
	r.ok("restart", id)
	r.settle()
	assert.Equal(t, `[["2","3"]]`, r.rehearse(r.changed("+ 1", "+ 2")).Get("changed.#.[before,after]").Raw)
	assert.Equal(t, "file: n-"+id+".json\n2", r.rehearse(r.changed("{id}", "n-{id}")).Get("changed.0.after").String())
}

func TestColdJobsAreRehearsedAndThoseWithMissingHistoryAreUnknown(t *testing.T) {
	r := newRehearsalRig(t, strings.NewReplacer("  mes:\n", "  mes:\n    retention: 1ms\n", "  SAP-I-01:\n", "  SAP-I-01:\n    retention: 1ms\n    archive: false\n").
		Replace(rehearsedFlow)+"housekeeping: {storage: 'file://DIR/cold'}\n")
	purge := func(left string) {
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			r.ok("housekeeping", "run", "archive")
			r.ok("housekeeping", "run", "delete")
			assert.Equal(c, "0", r.value(`SELECT count(*) FROM jobledger.commits WHERE stream IN (`+left+`)`))
		}, time.Minute, 200*time.Millisecond)
	}
	r.send("A", "FERT KGM")
	r.settle()
	purge(`'queue-A', 'queue-mes:A'`)
	cold := r.rehearse(r.changed("gram", "kg"))
	assert.Equal(t, `["\"1 kg\""]`, cold.Get("changed.#.after").Raw)
	assert.Contains(t, cold.Get("notes.0").String(), "jobs of SAP-I-01 are forgotten")

	// The copy is forgotten, and its original stays in cold storage.
	r.deploy("gram", "kg", "  mes:\n", "  mes:\n    archive: false\n")
	assert.EqualValues(t, 1, r.resubmitChanged().Get("changed").Int())
	r.settle()
	purge(`'queue-mes:A'`)
	assert.Contains(t, r.fails("resubmit", "--changed", "--reason", "again"), "later jobs of its queue have been forgotten")
	assert.Equal(t, `"1 gram" "1 kg"`, r.at("/mes/A"))

	r.send("A", "- EA")
	r.settle()
	assert.Contains(t, r.rehearse(r.yaml, "--type", "SAP-I-01").Get("unknown.0.reason").String(), "revision 1 of its material")

	require.NoError(t, os.RemoveAll(r.path("cold")))
	r.deploy()
	lost := r.rehearse(r.yaml, "--type", "mes")
	assert.Equal(t, `[2,0]`, lost.Get("[jobs,changed.#]").Raw)
	require.Len(t, lost.Get("unknown").Array(), 1)
	assert.Contains(t, lost.Get("unknown.0.reason").String(), "cold storage")
}

func TestARehearsalShowsALimitedTokenOnlyItsTypesAndAViewerNothing(t *testing.T) {
	r := newRehearsalRig(t, rehearsedFlow)
	r.send("A", "FERT KGM 1000")
	r.settle()
	token := func(name string, flags ...string) string {
		return gjson.Get(r.ok(append([]string{"token", "create", name, "--json"}, flags...)...), "token").String()
	}
	limited, viewer := token("limited", "--role", "auditor", "--types", "sap,mes"), token("viewer", "--role", "viewer")
	r.stop()
	r.serve("--no-auth=false")
	changed := r.changed("gram", "kg", "| tonumber", "", `== "1000"`, `== "2000"`, "{type: SAP-I-01}", "{type: SAP-I-01}\n      - {type: mes}")

	got := r.rehearse(changed, "--token", limited)
	assert.JSONEq(t, `[["sap", "no follow-up", "follow-up: mes"], ["mes", "\"1 gram\"", "\"1 kg\""]]`, got.Get("changed.#.[type,before,after]").Raw)
	assert.EqualValues(t, 2, got.Get("jobs").Int())
	assert.NotContains(t, got.Raw, "stock")
	assert.Contains(t, r.fails("rehearse", "--config", r.path("new.yaml"), "--token", viewer), "viewer")
}

func TestAJobThatWasReindexedIsComparedWithTheAttributesThatItRanWith(t *testing.T) {
	r := newRehearsalRig(t, `job_types: {out: {processor: http, url: "RECEIVER/{key}", attributes: {key: {json: old}}}}`)
	r.submit("out", `{"old": "a", "new": "b"}`)
	r.deploy("json: old", "json: new")
	r.ok("reindex", "out")
	assert.Equal(t, `[["request: POST …/a","request: POST …/b"]]`, r.rehearse(r.yaml).Get("changed.#.[before,after]").Raw)
}
