package domain

import (
	"fmt"
	"time"

	"github.com/google/uuid"
)

// maxHandedRun bounds how many jobs of one queue an agent holds.
const maxHandedRun = 1000

// AgentActor is a remote agent's name as an actor, and as the node of its jobs.
func AgentActor(agent string) string { return "agent:" + agent }

// JobHandedOver gives a job to a remote agent. From then on only the agent's
// reports move it, until it has ended for good, is returned, or is taken back.
type JobHandedOver struct {
	Agent string `json:"agent"`
	// After is the job before it in its queue, which has to finish first. Zero for the head.
	After uuid.UUID `json:"after,omitzero"`
}

// JobReturned is an agent's word that it has let go of a job, so that an operator's request can take effect.
type JobReturned struct{}

// JobTakenBack takes a job from an agent without its word. The agent may have run it.
type JobTakenBack struct {
	HandedAt Position `json:"handedAt"`
	Attempt  int      `json:"attempt"`
	Running  bool     `json:"running,omitzero"`
	// Error, if set, leaves the job FAILED for an operator to decide on.
	Error string `json:"error,omitzero"`
}

// JobReportedLate records what an agent did with a job that had been taken back. It moves no job,
// but a job that is reported as succeeded does not run again until an operator asks for just that.
type JobReportedLate struct {
	// Agent is empty in format 1 of the ledger, whose late reports change nothing.
	Agent   string    `json:"agent,omitzero"`
	Attempt int       `json:"attempt"`
	What    string    `json:"what"` // started, succeeded, failed or interrupted
	At      time.Time `json:"at"`   // by the agent's clock
	Error   string    `json:"error,omitzero"`
	Summary string    `json:"summary,omitzero"` // as in JobFailed
	Log     *Content  `json:"log,omitzero"`
}

func (*JobHandedOver) EventType() string   { return "JobHandedOver" }
func (*JobReturned) EventType() string     { return "JobReturned" }
func (*JobTakenBack) EventType() string    { return "JobTakenBack" }
func (*JobReportedLate) EventType() string { return "JobReportedLate" }

// Custody is an agent's hold on a job.
type Custody struct {
	Agent    string    `json:"agent"`
	HandedAt Position  `json:"handedAt"` // tells this hand-over from any other
	After    uuid.UUID `json:"after,omitzero"`
	// Restart is an operator's restart, which waits for the agent to return the job.
	Restart bool `json:"restart,omitzero"`
}

// Recalled reports whether the job's agent is to return it: for an operator's request,
// or because a run from before a take-back has been reported as a success meanwhile.
func (j *Job) Recalled() bool {
	return j.Custody != nil && (j.Custody.Restart || j.ArchiveRequest != nil || j.DoneBy != "")
}

// TakeBack decides an operator's wish to take the job from its agent by force. A job
// that heads its queues is left FAILED, since nobody knows whether it has run.
func (j *Job) TakeBack(r Request, head bool) Event {
	fact := &JobTakenBack{HandedAt: j.Custody.HandedAt, Attempt: j.Attempt, Running: j.State == Running}
	if head {
		fact.Error = fmt.Sprintf("taken back from agent %q, which may have run it and the jobs behind it. "+
			"If so, a restart runs them twice, unless that agent reports before they start", j.Custody.Agent)
	}
	return r.Event(j.ID, fact)
}

func (j *Job) evolveCustody(e Event, at Position) {
	switch fact := e.Fact.(type) {
	case *JobHandedOver:
		j.dispatch(AgentActor(fact.Agent))
		j.Custody = &Custody{Agent: fact.Agent, HandedAt: at, After: fact.After}
	case *JobReturned:
		if j.Custody != nil && j.Custody.Restart {
			j.restart(&JobRestarted{})
		}
		j.State, j.Custody = Queued, nil
	case *JobTakenBack:
		j.Custody = nil
		if fact.Error != "" {
			j.setError(fact.Error, fact.Error)
			j.endAttempt(Failed)
			j.Abandoned = true
		} else {
			j.endAttempt(Queued)
		}
		j.NotBefore = time.Time{}
	}
}

// noteLateReport keeps an agent's word of success, and puts any report in place of the take-back's "may have run it".
// The report's commit has no condition, so it changes nothing that another writer's events depend on.
func (j *Job) noteLateReport(fact *JobReportedLate) {
	if fact.Agent == "" || j.DoneBy != "" {
		return
	}
	outcome := "it was " + fact.What
	switch fact.What {
	case "succeeded":
		j.DoneBy, outcome = fact.Agent, lateSuccess
	case "failed":
		outcome = "it failed: " + fact.ErrorSummary()
	}
	if j.State == Failed && j.Abandoned {
		text := reportedSince(fact.Agent, outcome)
		j.setError(text, text)
	}
}

const lateSuccess = "it succeeded"

func reportedSince(agent, outcome string) string {
	return fmt.Sprintf("taken back from agent %q, which has since reported that %s", agent, outcome)
}

// handOverRun gives the head's agent the run of its jobs that follows the head, from an index on.
func (d *decision) handOverRun(head *Job, from int) (next int) {
	before, agent := head.ID, head.Custody.Agent
	for next = from; next < min(len(d.queue.entries), maxHandedRun) && len(d.Events) < maxStepEvents/2; next++ {
		job := d.queue.at(next)
		if job.Custody == nil {
			policy, _ := d.Policy(job.Type)
			if policy.Agent != agent || !d.mayHandOverEarly(&job, policy) {
				break
			}
			d.handOver(&job, agent, before)
		}
		before = job.ID
	}
	return next
}

// mayHandOverEarly reports whether a job waits for nothing but the jobs before it in its one queue.
func (d *decision) mayHandOverEarly(job *Job, policy Policy) bool {
	if job.IsUnit() || job.ArchiveRequest != nil || job.DoneBy != "" || job.oversized(policy) {
		return false
	}
	return job.prerequisitesMet() && !d.Now.Before(job.NotBefore) && !d.Cluster.pausesJob(job, policy)
}

func (d *decision) handOver(job *Job, agent string, after uuid.UUID) {
	if job.State == Created {
		d.write(job, &JobQueued{})
	}
	d.write(job, &JobHandedOver{Agent: agent, After: after})
}

// PausedAtAgent reports whether a pause keeps an agent from starting the job.
func (c *Cluster) PausedAtAgent(job *Job) bool {
	return c.pausesJob(job, Policy{}) || c.Paused(Poller, "") || c.Paused(Executor, "")
}
