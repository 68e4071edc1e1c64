//go:build unix

package agent_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestAnAgentWorksOnWithoutALinkAndStopsAQueueAtAFailure(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		p := newPlant(t, rig)
		nodes := rig.StartCluster("a", "b")
		p.start()
		ids := p.cutWhileSlow("1", "bad", "2")
		last := rig.Submit(job("here", "", "q"))[0]
		nodes[0].Stop()
		p.letGo()
		p.awaitRan("slow 1 bad bad")
		rig.Await(domain.Running, ids[0])

		p.deaf.Store(true)
		p.down.Store(false)
		rig.Eventually(func(t *assert.CollectT) { assert.GreaterOrEqual(t, p.lost.Load(), int64(2)) })
		p.deaf.Store(false)
		assert.Equal(t, "saw 1\n", p.log(domain.Succeeded, ids[1]))
		assert.Equal(t, "saw bad\n", p.log(domain.Failed, ids[2]))
		assert.Equal(t, []string{"Created", "Queued", "HandedOver", "Started", "Succeeded"}, rig.Story("q", ids[0]))
		assert.Equal(t, []string{"Created", "Queued", "HandedOver", "Started", "Failed", "Started", "Failed"}, rig.Story("q", ids[2]))
		rig.Await(domain.Dispatched, ids[3])

		rig.Order((*commands.Commands).Archive, ids[2])
		rig.Await(domain.Succeeded, ids[3], last)
		p.awaitRan("slow 1 bad bad 2")
	})
}

func TestSubmissionsArriveOnceAndInOrderThroughLostRepliesAndARestart(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		p := newPlant(t, rig)
		rig.StartCluster("a")
		p.deaf.Store(true)
		var ids []uuid.UUID
		submit := func(a *agent.Agent, jobType string) {
			receipt, err := a.Intake().Submit(t.Context(), systemtest.Operator, []intake.Submission{job(jobType, "", "q")})
			require.NoError(t, err)
			ids = append(ids, receipt.Jobs[0].ID)
		}
		a, stop := p.start()
		submit(a, "nobody-knows-it")
		for range 10 {
			submit(a, "here")
		}
		rig.Await(domain.Succeeded, ids[1:]...)
		stop()
		a, _ = p.start()
		submit(a, "here")
		p.deaf.Store(false)

		jobs := rig.Await(domain.Succeeded, ids[1:]...)
		for i := 1; i < len(jobs); i++ {
			assert.Less(t, jobs[i-1].Position, jobs[i].Position)
		}
		count, err := rig.Client().Reads.CountJobs(t.Context(), domain.JobFilter{Queue: "q"})
		require.NoError(t, err)
		assert.EqualValues(t, 11, count)
		refused, err := rig.Client().Refused.List(t.Context(), nil, 0, 10)
		require.NoError(t, err)
		require.Len(t, refused, 1)
		assert.Contains(t, refused[0].Reason, "nobody-knows-it")
	})
}

func TestWhatTheClusterWillNeverTakeIsKeptAndHoldsUpNothing(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.StartCluster("a")
	p.caller.Types, p.Client().Dependencies.MaxPayload = []string{"here"}, 1000
	p.down.Store(true)
	a, _ := p.start()
	const large = 13 << 20
	receipt, err := a.Intake().Submit(t.Context(), systemtest.Operator, []intake.Submission{
		job("here", "", "q"), job("there", "forbidden", "q"), job("here", strings.Repeat("x", large), "q"), job("here", "", "q"),
	})
	require.NoError(t, err)
	p.down.Store(false)

	p.Await(domain.Succeeded, receipt.Jobs[0].ID, receipt.Jobs[3].ID)
	count, err := p.Client().Reads.CountJobs(t.Context(), domain.JobFilter{Queue: "q"})
	require.NoError(t, err)
	assert.EqualValues(t, 2, count)
	rows, _ := p.DB.Query(t.Context(), `SELECT size || ' ' || reason FROM jobledger.refused_messages WHERE acknowledged ORDER BY number`)
	kept, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	require.Len(t, kept, 2)
	assert.Regexp(t, `^9 .*may not use the job type "there"`, kept[0])
	assert.Regexp(t, fmt.Sprintf(`^%d .*max_payload is 1000`, large), kept[1])
}

func TestOperatorsCommandsWaitForTheAgentsWord(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.StartCluster("a")
	p.start()
	ids := p.cutWhileSlow("unwanted", "2")
	p.Order((*commands.Commands).Archive, ids[1])
	p.Order((*commands.Commands).Cancel, ids[0])
	p.Await(domain.Running, ids[0])
	assert.True(t, p.Await(domain.Dispatched, ids[1])[0].Recalled())

	p.down.Store(false)
	assert.Equal(t, "cancelled by operator: a test", p.Await(domain.Failed, ids[0])[0].Error)
	p.Await(domain.Queued, ids[1])
	p.letGo()
	p.Order((*commands.Commands).Restart, ids[0])
	p.Await(domain.Succeeded, ids[0], ids[2])
	p.Await(domain.Archived, ids[1])
	p.awaitRan("slow slow 2")
}

func TestWhatALostAgentReportsAfterATakeBackIsRecordedAndNotRunAgainUnasked(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		p := newPlant(t, rig)
		rig.StartCluster("a")
		p.start()
		ids := p.cutWhileSlow("1")
		p.letGo()
		p.awaitRan("slow 1")
		taken, err := rig.Client().Agents.TakeBack(t.Context(), rig.Client().Catalog, "plant", systemtest.Operator)
		require.NoError(t, err)
		assert.EqualValues(t, 2, taken.Changed)
		assert.Contains(t, rig.Await(domain.Failed, ids[0])[0].Error, "taken back")

		p.deaf.Store(true)
		p.down.Store(false)
		rig.Eventually(func(t *assert.CollectT) { assert.GreaterOrEqual(t, p.lost.Load(), int64(2)) })
		p.deaf.Store(false)
		rig.Eventually(func(t *assert.CollectT) {
			assert.Equal(t, []string{"Started", "TakenBack", "ReportedLate"}, rig.Story("q", ids[0])[3:])
			assert.Equal(t, []string{"TakenBack", "ReportedLate", "ReportedLate"}, rig.Story("q", ids[1])[3:])
		})
		rig.Await(domain.Queued, ids[1])
		const cause = `taken back from agent "plant", which has since reported that it succeeded`
		rig.Eventually(func(t *assert.CollectT) { assert.Equal(t, cause, rig.Await(domain.Failed, ids[0])[0].Cause) })

		operator := commands.New(rig.Client().Dependencies)
		first := commands.Order{Request: systemtest.Operator, Selection: domain.Selection{IDs: ids[:1]}}
		outcome, err := operator.Restart(t.Context(), first)
		require.NoError(t, err)
		require.Zero(t, outcome.Changed)
		assert.Contains(t, outcome.Refused[0].Reason, "would run it twice")

		p.Order((*commands.Commands).Archive, ids[0])
		assert.Equal(t, cause, rig.Await(domain.Blacklisted, ids[1])[0].Cause, "the job behind it is done too")
		p.awaitRan("slow 1")

		p.Order((*commands.Commands).RestartAgain, ids[1])
		rig.Await(domain.Succeeded, ids[1])
		p.awaitRan("slow 1 1")
	})
}

func TestAJobThatIsRestartedBeforeItsSuccessIsReportedDoesNotRunAgain(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.StartCluster("a")
	p.start()
	ids := p.cutWhileSlow("1")
	p.letGo()
	p.awaitRan("slow 1") // so the first job's success is in the spool
	_, err := p.Client().Agents.TakeBack(t.Context(), p.Client().Catalog, "plant", systemtest.Operator)
	require.NoError(t, err)
	p.Await(domain.Failed, ids[0])
	p.Order((*commands.Commands).Restart, ids[0])
	p.Await(domain.Dispatched, ids...)

	p.down.Store(false)
	assert.Contains(t, p.Await(domain.Blacklisted, ids[0])[0].Error, "has since reported that it succeeded")
	p.awaitRan("slow 1")
}

func TestAJobThatWasTakenBackIsRestartedOnlyByAnOperator(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.StartCluster("a")
	p.start()
	ids := p.cutWhileSlow("1")
	p.letGo()
	_, err := p.Client().Agents.TakeBack(t.Context(), p.Client().Catalog, "plant", systemtest.Operator)
	require.NoError(t, err)
	p.Await(domain.Failed, ids[0])

	report, err := p.Client().Intake.RestartByRule(t.Context(), systemtest.Operator, intake.RestartRule{Max: 3})
	require.NoError(t, err)
	require.Zero(t, report.Restarted)

	order := commands.Order{Request: systemtest.Operator, Selection: domain.Selection{IDs: ids[:1]}}
	outcome, err := commands.New(p.Client().Dependencies).Restart(t.Context(), order)
	require.NoError(t, err)
	assert.EqualValues(t, 1, outcome.Changed)
}

func TestASecondSpoolWithTheSameNameGetsNoJobs(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	for spool, own := range []bool{true, false, true} {
		got, err := p.Client().Agents.CheckIn(t.Context(), "plant", []string{"first", "second", "first"}[spool], agents.Backlog{}, nil, true)
		require.NoError(t, err)
		assert.Equal(t, own, got)
	}
}

func TestAnotherAgentsTokenGetsNothingEvenBeforeTheAgentsFirstCall(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.caller = auth.Principal{Name: "other", Role: auth.Agent, Agents: []string{"other"}}
	call := func(name, agent string) int {
		response, err := http.Post(p.opts.URL+agents.Path+name, "application/json", strings.NewReader(`{"spool": "s", "agent": "`+agent+`"}`))
		require.NoError(t, err)
		defer response.Body.Close()
		return response.StatusCode
	}
	for _, name := range []string{"sync", "submit", "payloads", "refusals", "upload"} {
		assert.Equal(t, http.StatusForbidden, call(name, "plant"), name)
		assert.Equal(t, http.StatusOK, call(name, "other"), name)
	}
}

func TestAnAgentRunsOnlyWhatItsOwnConfigurationAllows(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.StartCluster("a")
	ids := p.Submit(job("there", "1", "p"), job("scripted", "", "q"))
	p.opts.Trust = "" // the default
	_, stop := p.start()
	assert.Contains(t, p.Await(domain.Failed, ids...)[0].Error, "takes no command from the cluster")
	stop()

	p.opts.Trust = "commands"
	p.Order((*commands.Commands).Restart, ids...)
	_, stop = p.start()
	p.Await(domain.Succeeded, ids[0])
	assert.Contains(t, p.Await(domain.Failed, ids[1])[0].Error, "trust: scripts")
	stop()

	p.opts.Trust = "scripts"
	p.Order((*commands.Commands).Restart, ids[1])
	p.start()
	assert.Regexp(t, `^script s.sh, SHA-256 [0-9a-f]{64}\ncentral\n$`, p.log(domain.Succeeded, ids[1]))
}

func TestAFullSpoolRefusesAndTakesAgainOnceItHasDrained(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.StartCluster("a")
	p.down.Store(true)
	p.opts.SpoolLimit = 2000
	a, _ := p.start()
	submit := func() error {
		_, err := a.Intake().Submit(t.Context(), systemtest.Operator, []intake.Submission{job("here", strings.Repeat("x", 1000))})
		return err
	}
	require.NoError(t, submit())
	require.ErrorContains(t, submit(), "spool is full: 1 submissions wait")
	p.down.Store(false)
	require.Eventually(t, func() bool { return submit() == nil }, systemtest.Timeout, 100*time.Millisecond)
}
