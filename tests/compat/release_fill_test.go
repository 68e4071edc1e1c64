//go:build unix

package compat_test

import (
	"io"
	"net/http"
	"strings"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
)

// siteConfig ends within the attributes of order, so that text can be added to those and to the type.
const siteConfig = `lease: 5s
housekeeping:
  storage: "file://${SITE}/cold"
  archive: {cron: "off"}
  delete: {cron: "off"}
  recover: {cron: "off"}
  restart: {cron: "off"}
job_types:
  SAP-I-01: {}
  work:     {processor: exec, command: &work [sh, "${SITE}/work.sh", "${SITE}"], attempts: 1}
  slow:     {processor: exec, command: *work}
  invoice:  {processor: exec, command: *work, backoff: 30d, max_backoff: 30d}
  stock:    {processor: exec, command: *work, retention: 1ms, attributes: {plant: {json: plant}}}
  draft:    {processor: exec, command: *work, retention: 1ms, archive: false}
  at-plant: {processor: exec, command: *work, attempts: 1, agent: plant}
  at-depot: {processor: exec, command: *work, attempts: 1, agent: depot}
  order:
    processor: exec
    command: *work
    attempts: 1
    queue: {json: order, prefix: "order:"}
    attributes:
      plant: {json: plant}
`

const firstOrder = `{"order": 1, "plant": "1000", "buyer": "Ölwerk"}`

// workScript goes wrong as its payload says, until the file mended exists. It notes each job that it completes.
const workScript = `payload=$(cat)
if [ ! -e "$1/mended" ]; then
	case $payload in
	*fail*) echo "the part 4711 is missing" >&2; exit 1 ;;
	*hang*) exec sleep 60 ;;
	esac
fi
echo "$JOBLEDGER_JOB_ID" >>"$1/completed"
printf %s "$payload"
`

// blacklist kills the executor under a job until that is blacklisted, and returns the executor that is left.
func (s *site) blacklist() (executor *clustertest.Process) {
	s.submit("blacklisted", "slow", "hang", "--queue", "blacklisted")
	for attempt := int64(1); ; attempt++ {
		executor = s.serve("old-executor", "--roles", "executor")
		var job gjson.Result
		clustertest.Await(s.t, "the job to run or be blacklisted", func() bool {
			job = s.json("job", s.jobs["blacklisted"])
			return job.Get("state").Str == "BLACKLISTED" || job.Get("state").Str == "RUNNING" && job.Get(`events.#(type=="JobStarted")#|#`).Int() == attempt
		})
		if job.Get("state").Str == "BLACKLISTED" {
			return executor
		}
		executor.Kill()
	}
}

func (s *site) resubmit(name, original string) {
	s.ok("resubmit", s.jobs[original], "--reason", "the receiver was restored")
	s.jobs[name] = s.json("jobs", "--limit", "1").Get("0.id").String()
	require.NotEqual(s.t, s.jobs[original], s.jobs[name])
	s.await(domain.Succeeded, name)
}

func (s *site) purgeSome() {
	s.submit("cold", "stock", `{"plant": "3000"}`, "--queue", "cold", "--wait")
	s.resubmit("cold copy", "cold")
	s.submit("held", "stock", "evidence", "--queue", "held", "--wait")
	s.submit("forgotten", "draft", "soon forgotten", "--queue", "forgotten", "--wait")
	s.resubmit("forgotten copy", "forgotten")
	s.ok("hold", "held", "--reason", "a case")
	s.ok("housekeeping", "run", "archive")
	s.ok("audit", "rotate")
	s.ok("housekeeping", "run", "delete")
	require.Empty(s.t, s.state("forgotten"))
}

func (s *site) leaveJobsInEveryState() {
	s.submit("material", "SAP-I-01", idoc("PUMP-1", 1), "--wait")
	s.submit("done", "order", firstOrder, "--key", "first", "--wait")
	s.resubmit("copy", "done")
	s.resubmit("copy of copy", "copy")
	s.submit("edited", "order", `{"order": 2, "plant": "1000", "note": "fail"}`)
	s.submit("behind", "order", `{"order": 2, "plant": "2000"}`)
	s.submit("failed", "work", "fail", "--queue", "failed")
	s.submit("archived", "work", "fail", "--queue", "archived")
	s.submit("retrying", "invoice", "fail", "--queue", "retrying")
	s.submit("cancelled", "slow", "hang", "--queue", "cancelled")
	s.submit("delayed", "work", "later", "--queue", "delayed", "--run-at", "+30d")
	s.submit("unit", "work", "a unit", "--queue", "failed", "--queue", "retrying")
	s.submit("dependent", "work", "after the failed one", "--depends-on", s.jobs["failed"])
	s.await(domain.Running, "cancelled")
	s.ok("cancel", s.jobs["cancelled"], "--reason", "it hangs")
	s.await(domain.Failed, "edited", "failed", "archived", "cancelled")
	s.await(domain.Retrying, "retrying")
	s.ok("edit", s.jobs["edited"], s.save("payload", `{"order": 2, "plant": "4000"}`), "--reason", "wrong plant")
	s.ok("archive", s.jobs["archived"], "--reason", "sent by mistake")
	s.ok("pause", "queue", "paused", "--reason", "stocktaking")
	s.submit("paused", "work", "waiting", "--queue", "paused")
}

// post submits over HTTP, and returns the status and the job's id.
func (s *site) post(url, token, payload string) (status int, id string) {
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, url, strings.NewReader(payload))
	require.NoError(s.t, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return response.StatusCode, gjson.GetBytes(body, "jobs.0.id").String()
}

// spool gives an agent a submission while no node runs.
func (s *site) spool(name string, agent *clustertest.Process) {
	status, id := s.post(agent.AwaitURL()+"/api/jobs/work?queue=spooled", "", name)
	require.Equal(s.t, http.StatusOK, status)
	s.jobs[name] = id
}
