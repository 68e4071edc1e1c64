//go:build unix

package compat_test

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// The steps are those of CHANGELOG.md, except that blocked jobs and refused messages are left as they are.
func TestAnInstallationOfTheLastReleaseIsUpgraded(t *testing.T) {
	old := buildRelease(t)
	s := &site{t: t, program: old, dir: t.TempDir(), database: pgtest.URL(t), tokens: map[string]string{}, jobs: map[string]string{}}
	db := pgtest.Pool(t, s.database)
	s.save("jobledger.yaml", siteConfig)
	s.save("work.sh", workScript)
	s.save("agent.yaml", "")
	s.addToken("admin", "admin")
	s.addToken("viewer", "viewer")
	s.addToken("shop", "submitter", "--types", "order")
	s.addToken("revoked", "admin")
	s.addToken("plant-link", "agent")
	s.addToken("depot-link", "agent")
	s.ok("token", "revoke", "revoked")

	leader := s.serve("old-leader", "--roles", "orchestrator,api")
	s.url = leader.AwaitURL()
	address := strings.TrimPrefix(s.url, "http://")
	executor := s.blacklist()
	s.purgeSome()
	s.leaveJobsInEveryState()
	plant, depot := s.agent("plant"), s.agent("depot")
	s.submit("done at plant", "at-plant", "done", "--queue", "plant", "--wait")
	s.submit("failed at plant", "at-plant", "fail", "--queue", "plant")
	s.submit("done at depot", "at-depot", "done", "--queue", "depot", "--wait")
	s.await(domain.Failed, "failed at plant")
	depot.Terminate().OK(t)
	s.submit("taken back", "at-depot", "waiting", "--queue", "taken back")
	s.await(domain.Dispatched, "taken back")
	s.ok("agents", "take-back", "depot", "--reason", "its server is down")
	s.await(domain.Failed, "taken back")
	s.submit("handed over", "at-depot", "waiting", "--queue", "depot")
	s.await(domain.Dispatched, "handed over")
	status, _ := s.post(s.url+"/api/jobs/order", s.tokens["shop"], `{"plant": "no order"}`)
	require.GreaterOrEqual(t, status, http.StatusBadRequest)
	refused := s.json("refused", "list").Get("0.id").String()
	require.NotEmpty(t, refused)
	s.save("checkpoint", s.ok("audit", "checkpoint"))
	s.save("audit.pub", s.ok("audit", "key"))
	s.ok("audit", "export", "order:2", "--out", s.path("old.bundle"))
	before := s.answers()

	s.program = ""
	s.ok("config", "check", s.path("jobledger.yaml"))
	for _, early := range []clustertest.Result{s.run("migrate"), s.serve("early").Wait()} {
		assert.Equal(t, 1, early.Code)
		assert.Contains(t, early.Stderr, "old-executor, old-leader")
	}
	s.program = old
	s.submit("after the refusal", "work", "the old nodes work on", "--wait")
	executor.Terminate().OK(t)
	leader.Terminate().OK(t)
	depot = s.agent("depot")
	s.spool("spooled at depot", depot)
	depot.Terminate().OK(t)
	s.spool("spooled at plant", plant) // which runs on, as the old release
	s.jobs["staged"] = rowsOf(t, db, `SELECT jobledger.submit('order', '{"order": 3, "plant": "1000"}'::jsonb)::text`)[0]

	// This node runs no job, and the agent does not know its address, so the old jobs stay as they are.
	s.program = ""
	leader = s.serve("new-leader", "--roles", "orchestrator,api")
	s.url = leader.AwaitURL()
	clustertest.Await(t, "the outbox's row", func() bool { return s.state("staged") != "" })
	after := s.answers()
	require.Contains(t, before, "cold")
	for name, answer := range before {
		assert.Equal(t, answer, after[name], name)
	}
	s.verify()
	s.checkTokens()
	s.checkNewCommands(db)
	s.checkRebuild(db)
	s.checkNewCommands(db)

	leader.Terminate().OK(t)

	s.program = old
	assert.Contains(t, s.serve("late").Wait().Stderr, "newer release")

	s.program = ""
	s.save("mended", "")
	s.save("jobledger.yaml", siteConfig+"      buyer: {json: buyer}\n    then: [{type: work}]\n")
	s.url = s.serve("new-node", "--listen", address).AwaitURL()
	s.ok("reindex", "order")
	assert.Equal(t, []string{"edited"}, s.where("plant=4000"))
	assert.Equal(t, []string{"copy of copy", "copy", "done"}, s.where("buyer=Ölwerk"))
	s.finishOldJobs()
	plant.Terminate().OK(t)
	s.agent("plant")
	s.takeNewWork(refused)
	for _, task := range []string{"archive", "delete", "recover"} {
		s.ok("housekeeping", "run", task)
	}
	s.verify()
}

// finishOldJobs repairs what is blocked, with the depot's agent upgraded and the plant's not yet.
func (s *site) finishOldJobs() {
	s.save("agent.yaml", "agent: {trust: commands}")
	s.agent("depot")
	s.ok("restart", "--state", "failed", "--state", "blacklisted", "--state", "retrying")
	s.ok("resume", "queue", "paused")
	open := []string{
		"blacklisted", "edited", "behind", "failed", "retrying", "cancelled", "unit", "dependent", "paused",
		"failed at plant", "taken back", "handed over", "spooled at depot", "spooled at plant", "staged",
	}
	s.await(domain.Succeeded, open...)
	text, err := os.ReadFile(s.path("completed"))
	require.NoError(s.t, err)
	completed := string(text)
	for _, name := range append(open, "done", "cold", "done at plant", "done at depot") {
		assert.Equal(s.t, 1, strings.Count(completed, s.jobs[name]), name)
	}
	for first, second := range map[string]string{"edited": "behind", "failed": "dependent", "retrying": "unit"} {
		assert.Less(s.t, strings.Index(completed, s.jobs[first]), strings.Index(completed, s.jobs[second]), second)
	}
	assert.Equal(s.t, domain.Queued, s.state("delayed"))
	assert.Contains(s.t, s.ok("job", s.jobs["edited"], "--log"), `"plant": "4000"`)

	// The new then applies to the old jobs that succeed now, and not to those that had.
	clustertest.Await(s.t, "the follow-up of the edited job", func() bool {
		return s.json("trace", s.jobs["edited"]).Get("0.jobs.#.type").Raw == `["order","work"]`
	})
	assert.Equal(s.t, `["order","order","order"]`, s.json("trace", s.jobs["done"]).Get("0.jobs.#.type").Raw)
	assert.Contains(s.t, s.ok("config", "history", "2"), "job_types.order.then[1].type")
}

func (s *site) takeNewWork(refused string) {
	assert.Equal(s.t, s.jobs["done"], s.submit("repeated", "order", firstOrder, "--key", "first"))
	assert.Equal(s.t, s.jobs["material"], s.submit("resent", "SAP-I-01", idoc("PUMP-1", 1)))
	s.submit("next revision", "SAP-I-01", idoc("PUMP-1", 2), "--wait")
	assert.Contains(s.t, s.ok("history", "PUMP-1", "--replay"), "revision 2")
	s.submit("new at plant", "at-plant", "new", "--queue", "plant", "--wait")
	s.jobs["mended"] = s.json("refused", "submit", refused, s.save("payload", `{"order": 4}`)).Get("jobs.0.id").String()
	s.await(domain.Succeeded, "mended")
}
