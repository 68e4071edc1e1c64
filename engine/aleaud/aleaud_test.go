package aleaud_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc/soap"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/systemtest"
)

var errRefused = processors.Permanent(errors.New("secret words"))

func TestSAPHears53OnlyOnceEveryMaterialIsDelivered(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		p := newPlant(t, rig)
		p.mesErrors.Store("AWAY", processors.Unavailable(errors.New("down"), 0))
		p.mesErrors.Store("FLAKY", errors.New("try again"))
		ids := p.Submit(packet("sap", material(1, "PUMP", "FLAKY"), material(2, "VALVE"))) // before there is a leader
		p.StartCluster("a")
		p.awaitJob("to-mes:PUMP", domain.Succeeded)
		p.awaitStatuses(2, 53)
		p.settle()
		assert.Empty(t, p.heard(1), "a job is retrying")

		p.mesErrors.Delete("FLAKY")
		p.awaitStatuses(1, 53)
		assert.Equal(t, state{1, 53, "Processed", soap.DbID(ids[0])}, p.heard(1)[0])
		assert.Equal(t, soap.DbID(ids[2]), p.heard(2)[0].DbID)

		p.Submit(packet("sap", material(3, "AWAY")))
		p.awaitJob("to-mes:AWAY", domain.Retrying)
		p.Submit(packet("whole", material(4, "ANY")))
		p.awaitStatuses(4, 53)
		assert.Empty(t, p.heard(3), "a job waits out an outage")
		p.mesErrors.Delete("AWAY")
		p.awaitStatuses(3, 53)

		p.Submit(packet("sap", material(1, "PUMP", "FLAKY")))
		require.NoError(t, p.Client().Projections.Rebuild(t.Context(), query.JobsProjection))
		p.Eventually(func(c *assert.CollectT) {
			all, err := p.Client().Reads.Projections(t.Context())
			require.NoError(c, err)
			assert.False(c, all[0].Rebuilding)
		})
		p.settle()
		assert.Equal(t, []int{53}, p.statuses(1), "neither a duplicate nor a rebuild sends it again")
		sent := p.Await(domain.Succeeded, p.awaitJob("aleaud:ERP", domain.Succeeded))[0]
		assert.Equal(t, sent.ID, sent.Flow())
	})
}

func TestARepairSendsTheNewStatusInOrderThroughAnOutageOfSAP(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		p := newPlant(t, rig)
		p.StartCluster("a")
		p.mesErrors.Store("BAD", errRefused)
		p.Submit(packet("sap", material(1, "GOOD", "BAD")))
		p.awaitStatuses(1, 51)
		failed := p.awaitJob("to-mes:BAD", domain.Failed)
		assert.Equal(t, "Failed: job "+failed.String()+", to-mes", p.heard(1)[0].Text)

		p.Order((*commands.Commands).Restart, failed)
		p.Await(domain.Failed, failed)
		p.settle()
		assert.Equal(t, []int{51}, p.statuses(1), "it has failed again")

		p.sapDown.Store(true)
		p.Order((*commands.Commands).Archive, failed)
		p.awaitJob("aleaud:ERP", domain.Retrying)
		p.mesErrors.Delete("BAD")
		p.Order((*commands.Commands).Resubmit, failed)
		p.Eventually(func(c *assert.CollectT) { assert.Zero(c, p.count(`jobledger.aleaud_idocs WHERE told <> 53`)) })
		p.sapDown.Store(false)
		p.awaitStatuses(1, 51, 68, 53)

		// The control record of an edit is not believed.
		edited := p.Submit(packet("sap", material(2, "UNREADABLE")))[0]
		p.awaitStatuses(2, 51)
		mended := packet("sap", idocWith(control(3, "mended", "OTHER"), "UNREADABLE")).Payload
		outcome, err := p.Client().Commands.Edit(t.Context(), commands.Edit{Request: systemtest.Operator, Job: edited, Payload: mended})
		require.NoError(t, err)
		require.Empty(t, outcome.Refused)
		p.mesErrors.Store("UNREADABLE", errRefused)
		p.Order((*commands.Commands).Restart, edited)
		p.Order((*commands.Commands).Archive, p.awaitJob("to-mes:UNREADABLE", domain.Failed))
		p.awaitStatuses(2, 51, 68)
		p.mesErrors.Delete("UNREADABLE")
		p.Order((*commands.Commands).Resubmit, edited)
		p.awaitStatuses(2, 51, 68, 53)
		assert.Empty(t, p.heard(3))
	})
}

func TestWhichIDocsAreAcknowledgedAndHow(t *testing.T) {
	p := newPlant(t, systemtest.New(t))
	t.Parallel()
	p.StartCluster("a")
	p.mesErrors.Store("OLD", errRefused)
	p.Submit(
		packet("sap", material(1, "UNWANTED")),
		packet("sap", material(2, "UNWANTED", "WANTED")),
		packet("sap", idocWith(control(3, "MATMAS", "ERP")+"<TEST>X</TEST>", "TESTED")),
		packet("sap", material(4, "A", "B"), material(4, "A", "B")),
		packet("whole", material(5, "A"), idocWith(control(6, "ALEAUD", "ERP")), idocWith(control(7, "ORDERS", "ERP"))),
		flatMaterial(8, "FLAT-1"),
		packet("sap", material(0, "NO-NUMBER")),
		packet("sap", idocWith(control(9, "MATMAS", ""), "NO-SENDER")),
		systemtest.Job("whole", "no IDoc"),
		packet("sap", material(10, "OLD")),
	)
	want := map[int][]int{0: nil, 1: {68}, 2: {53}, 3: {68}, 4: {53}, 5: {53}, 6: nil, 7: {53}, 8: {53}, 9: nil, 10: {51}}
	for number, statuses := range want {
		p.awaitStatuses(number, statuses...)
	}
	assert.Equal(t, "Processed, with 1 of its 2 messages ignored", p.heard(2)[0].Text)
	assert.True(t, slices.ContainsFunc(p.all(), func(d received) bool { return d.From == "FLATHUB" && d.To == "FLAT" }))

	// A number that is used again belongs to the later IDoc.
	reused := p.Submit(packet("sap", material(10, "NEW")))[0]
	p.awaitStatuses(10, 51, 53)
	assert.Equal(t, soap.DbID(reused), p.heard(10)[1].DbID)
	p.Order((*commands.Commands).Archive, p.awaitJob("to-mes:OLD", domain.Failed))
	p.awaitJob("to-mes:OLD", domain.Archived)
	p.settle()
	want[10] = []int{51, 53}
	for number, statuses := range want {
		assert.Equal(t, statuses, p.statuses(number), "IDoc %d", number)
	}

	tooMany := packet("whole", numbered(1, 501, func(n int, m string) string { return material(n, m) })...)
	_, err := p.Client().Intake.Submit(t.Context(), systemtest.Operator, []intake.Submission{tooMany})
	assert.ErrorContains(t, err, "the packet has 501 IDocs")
}

func TestADocumentHasOneSenderAndAtMost500Confirmations(t *testing.T) {
	p := newPlant(t, systemtest.New(t))
	t.Parallel()
	of := func(messageType, sender string, from, count int) intake.Submission {
		return packet("whole", numbered(from, count, func(n int, _ string) string { return idocWith(control(n, messageType, sender) + "<TEST>X</TEST>") })...)
	}
	p.Submit(of("MATMAS", "ERP", 1, 400), of("ORDERS", "ERP", 401, 200), of("MATMAS", "CRM", 601, 3))
	p.StartCluster("a")
	p.awaitStatuses(600, 68)
	p.awaitStatuses(603, 68)
	got := map[string][]map[string]int{}
	for _, document := range p.all() {
		counts := map[string]int{}
		for _, header := range document.Headers {
			counts[header.Type] = len(header.States)
		}
		got[document.To] = append(got[document.To], counts)
	}
	assert.Equal(t, map[string][]map[string]int{"ERP": {{"MATMAS": 400, "ORDERS": 100}, {"ORDERS": 100}}, "CRM": {{"MATMAS": 3}}}, got)
	p.awaitJob("aleaud:CRM", domain.Succeeded)
}

func TestALeaderThatStopsAfterSubmittingADocumentDoublesNothing(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		p := newPlant(t, rig)
		nodes := p.StartCluster("a")
		p.exec(`
			CREATE FUNCTION public.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'not now'; END $$;
			CREATE TRIGGER refuse BEFORE DELETE ON jobledger.aleaud_documents FOR EACH ROW EXECUTE FUNCTION public.refuse()`)
		p.Submit(packet("sap", material(1, "A")))
		p.awaitJob("aleaud:ERP", domain.Succeeded)
		p.awaitHealth(channels.Failing, "cannot submit an acknowledgement")
		nodes[0].Stop()
		p.exec(`DROP TRIGGER refuse ON jobledger.aleaud_documents`)
		p.StartCluster("b")
		p.settle()
		assert.Equal(t, []int{53}, p.statuses(1))
		p.awaitHealth(channels.Healthy, "")
	})
}

func TestTwoLeadersAtOnceSendEachStatusOnce(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		p := newPlant(t, rig)
		p.startSecondLeader()
		p.StartCluster("a")
		for n := 1; n <= 30; n++ {
			p.Submit(packet("sap", material(n, "A", "B")))
		}
		p.awaitStatuses(30, 53)
		p.settle()
		for n := 1; n <= 30; n++ {
			assert.Equal(t, []int{53}, p.statuses(n))
		}
	})
}

func TestOnlyIDocsThatCameWhileItWasConfiguredCount(t *testing.T) {
	p := newPlant(t, systemtest.New(t))
	t.Parallel()
	with := p.Options.Types
	without := slices.Clone(with)
	without[0].Acknowledge, without[1].Acknowledge = nil, nil
	p.mesErrors.Store("SLOW", errors.New("try again"))
	run := func(types []processors.Type, idoc, queue string) {
		p.Options.Types = types
		node := p.StartCluster("a")[0]
		_, err := node.System.Intake.Submit(t.Context(), systemtest.Operator, []intake.Submission{packet("sap", idoc)})
		require.NoError(t, err)
		p.awaitJob(queue, domain.Succeeded)
		node.Stop()
	}
	p.Client() // which submits with the key
	run(without, material(1, "BEFORE"), "to-mes:BEFORE")
	run(with, material(2, "SLOW"), "SLOW")
	p.mesErrors.Delete("SLOW")
	run(without, material(3, "BETWEEN"), "to-mes:BETWEEN")
	p.Options.Types = with
	p.StartCluster("a")
	p.awaitStatuses(2, 53)
	p.settle()
	assert.Empty(t, p.heard(1))
	assert.Empty(t, p.heard(3))
}

func TestAStuckDutyShowsAndRetentionWaitsForIt(t *testing.T) {
	p := newPlant(t, systemtest.New(t))
	t.Parallel()
	for i := range p.Options.Types[:3] {
		p.Options.Types[i].Retention, p.Options.Types[i].Forget = time.Millisecond, true
	}
	node := p.StartCluster("a")[0]
	lock, err := p.DB.Begin(t.Context())
	require.NoError(t, err)
	defer lock.Rollback(t.Context()) //nolint:errcheck // for a test that fails early
	_, err = lock.Exec(t.Context(), `SELECT FROM jobledger.aleaud_cursor FOR UPDATE`)
	require.NoError(t, err)
	p.Submit(packet("sap", material(1, "A")))
	p.awaitJob("to-mes:A", domain.Succeeded)
	p.awaitHealth(channels.Failing, "acknowledgements are late")
	assert.Zero(t, p.delete(node, 500*time.Millisecond).Forgotten)

	require.NoError(t, lock.Rollback(t.Context()))
	assert.Equal(t, 2, p.delete(node, time.Minute).Forgotten)
	p.awaitStatuses(1, 53)
	p.awaitHealth(channels.Healthy, "")
}

func TestFinishedIDocsAreForgottenAfter90Days(t *testing.T) {
	p := newPlant(t, systemtest.New(t))
	t.Parallel()
	node := p.StartCluster("a")[0]
	p.mesErrors.Store("BAD", errRefused)
	p.Submit(packet("sap", material(1, "GOOD"), material(2, "BAD")))
	p.awaitStatuses(1, 53)
	p.awaitStatuses(2, 51)
	p.awaitJob("aleaud:ERP", domain.Succeeded)
	node.Stop()
	p.exec(`UPDATE jobledger.aleaud_arrivals SET changed_at = now() - interval '91 days'`)
	p.Start(app.NodeOptions{Name: "b"})
	p.Eventually(func(c *assert.CollectT) { assert.Equal(c, 1, p.count(`jobledger.aleaud_idocs`)) })
	assert.Equal(t, 2, p.count(`jobledger.aleaud_jobs`))
	p.mesErrors.Delete("BAD")
	p.Order((*commands.Commands).Restart, p.awaitJob("to-mes:BAD", domain.Failed))
	p.awaitStatuses(2, 51, 53)
}
