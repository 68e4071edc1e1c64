package waiting

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
)

// causeOf returns why the head of a queue is not finished, as far as that lies with the head itself.
// A unit or a job with dependencies may also wait for other queues.
func (v *View) causeOf(head job, causedAt time.Time) Cause {
	var cause Cause
	obstacles := v.obstacles(head)
	outage, isProbe := v.probedBy(head, causedAt)
	switch {
	case head.State.Blocking():
		cause = v.failure(head.Cause, causedAt)
	case len(obstacles) > 0:
		cause = obstacles[0]
	case head.State == domain.Running && head.Custody == nil && v.Owner(head.Queues[0]) == nil:
		cause = v.noOwner() // a job stays RUNNING after its node's death until another node takes the queue
	case isProbe:
		cause = outage
	case head.State == domain.Running:
		cause = Cause{Kind: Turn, Text: "behind a job that is running", Since: head.AttemptAt}
	default:
		cause = v.turn(head)
	}
	cause.jobType = head.Type
	return cause.notBefore(head.CreatedAt)
}

// probedBy returns the outage that a head, which has failed before, is now trying to get past.
// A probe of a silent system runs for most of the time, and its queue must not look healthy meanwhile.
func (v *View) probedBy(head job, causedAt time.Time) (_ Cause, found bool) {
	if head.State != domain.Running || causedAt.IsZero() {
		return Cause{}, false
	}
	owner := v.Owner(head.Queues[0])
	if owner == nil {
		return Cause{}, false
	}
	return v.outageOn(owner, head.Type)
}

// failure is the cause of heads that block with an error.
func (v *View) failure(text string, since time.Time) Cause {
	kind := Failed
	for _, outage := range v.outages {
		if outage == text {
			kind = Outage
		}
	}
	return Cause{Kind: kind, Text: text, Stalled: true, Since: since}
}

// obstacles lists what keeps a job from starting although it heads its queues and a worker is free.
// The most particular comes first. A running job has one only while its agent is silent.
func (v *View) obstacles(j job) (causes []Cause) {
	if j.Custody != nil {
		if seenAt, silent := v.silent[j.Custody.Agent]; silent {
			causes = append(causes, silence(j.Custody.Agent, seenAt))
		}
	}
	if j.State == domain.Running {
		return causes
	}
	if unstarted(j.State) && j.NotBefore.After(v.Now) {
		causes = append(causes, Cause{
			Kind: Delayed, Stalled: true, Text: fmt.Sprintf("the head of the queue is delayed, and was sent by %q", j.Actor),
			detail: fmt.Sprintf("delayed until %s, as sent by %q", clock(j.NotBefore), j.Actor),
		})
	}
	for _, name := range j.Queues {
		if pause := v.Pause(domain.PausedQueue, name); pause != nil {
			causes = append(causes, paused("the queue", pause))
		}
	}
	return append(causes, v.obstaclesOfType(j.Type, v.Owner(j.Queues[0]))...)
}

// obstaclesOfType lists what holds all jobs of a type on their queues' owner, which is nil if they have none.
func (v *View) obstaclesOfType(jobType string, owner *lease.Lease) (causes []Cause) {
	switches := []domain.Switch{{What: domain.PausedType, Name: jobType}}
	for _, resource := range v.policy(jobType).Resources {
		switches = append(switches, domain.Switch{What: domain.PausedResource, Name: resource})
	}
	for _, part := range []domain.Pausable{domain.Orchestrator, domain.Poller, domain.Executor} {
		switches = append(switches, domain.Switch{What: part})
		if owner != nil {
			switches = append(switches, domain.Switch{What: part, Name: owner.Node})
		}
	}
	for _, s := range switches {
		if pause := v.Pause(s.What, s.Name); pause != nil {
			causes = append(causes, paused(s.String(), pause))
		}
	}
	switch {
	case owner == nil:
		return append(causes, v.noOwner())
	case owner.Workload.BacklogError != "":
		return append(causes, noExecutor("node %q cannot read its backlog", owner.Node))
	case !slices.Contains(owner.Types, jobType):
		return append(causes, noExecutor("the queue's owner, node %q, lacks the job type %q", owner.Node, jobType))
	}
	if outage, found := v.outageOn(owner, jobType); found {
		causes = append(causes, outage)
	}
	return causes
}

func (v *View) noOwner() Cause {
	if v.halt != nil {
		return noExecutor("%v", v.halt)
	}
	for _, l := range v.Leases {
		if l.Alive && l.Workload.BacklogError != "" {
			return noExecutor("node %q cannot read its backlog", l.Node)
		}
	}
	cause := noExecutor("no live executor owns the queue")
	for _, l := range v.Leases {
		if !l.Alive { // an old backlog that is passing to another node has only just lost its owner
			cause = cause.notBefore(l.RenewedAt.UTC())
		}
	}
	return cause
}

// outageOn has the text of the error that closed the type, so that the queues which
// met that error and those which have not been tried yet are counted together.
func (v *View) outageOn(node *lease.Lease, jobType string) (_ Cause, found bool) {
	outage := node.Workload.Types[jobType].Outage
	if outage.Since.IsZero() {
		return Cause{}, false
	}
	unavailable := fmt.Sprintf("the system behind job type %q is unavailable", jobType)
	cause := Cause{Kind: Outage, Stalled: true, Since: outage.Since.UTC(), Text: cmp.Or(v.outages[outage.Job], unavailable)}
	cause.detail = fmt.Sprintf("%s since %s", unavailable, clock(outage.Since))
	if cause.Text != unavailable {
		cause.detail += ": " + cause.Text
	}
	return cause, true
}

func noExecutor(format string, args ...any) Cause {
	return Cause{Kind: NoExecutor, Stalled: true, Text: fmt.Sprintf(format, args...)}
}

func paused(what string, pause *domain.Pause) Cause {
	detail := fmt.Sprintf("%s is paused by %s", pause.Switch, pause.Actor)
	if pause.Reason != "" {
		detail += " (" + pause.Reason + ")"
	}
	return Cause{Kind: Paused, Stalled: true, Text: what + " is paused", Since: pause.Since, detail: detail}
}

func silence(agent string, seenAt time.Time) Cause {
	cause := Cause{Kind: SilentAgent, Stalled: true, Text: fmt.Sprintf("agent %q is silent", agent), Since: seenAt.UTC()}
	cause.detail = fmt.Sprintf("it was handed to agent %q, which has never called", agent)
	if !seenAt.IsZero() {
		cause.detail = fmt.Sprintf("it was handed to agent %q, which has been silent since %s", agent, clock(seenAt))
	}
	return cause
}

func clock(t time.Time) string { return t.UTC().Format(time.RFC3339) }
