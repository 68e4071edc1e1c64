package api

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/lease"
)

var _ = feature(func(r *exec.Registry, s *system) { exec.Batch(r, "Job.waitingFor", s.waitingFor) })

// hold is something outside a job's own stream that keeps it from starting.
type hold struct {
	cause string // shared by all queues that are held alike
	pause *domain.Pause
}

func (h hold) String() string {
	if h.pause == nil {
		return h.cause
	}
	words := fmt.Sprintf("%s is paused by %s", h.pause.Switch, h.pause.Actor)
	if h.pause.Reason != "" {
		words += " (" + h.pause.Reason + ")"
	}
	return words
}

// holds lists what holds a job of a type in some queues, the most particular first.
func (c *cluster) holds(jobType string, queues []string) (holds []hold) {
	for _, name := range queues {
		if pause := c.pause(domain.PausedQueue, name); pause != nil {
			holds = append(holds, hold{"the queue is paused", pause})
		}
	}
	return append(holds, c.holdsOn(jobType, c.owners[domain.QueueSlot(queues[0])])...)
}

// holdsOn lists what holds all jobs of a type on their queues' owner, which is nil if they have none.
func (c *cluster) holdsOn(jobType string, owner *lease.Lease) (holds []hold) {
	paused := func(what domain.Pausable, name string) {
		if pause := c.pause(what, name); pause != nil {
			holds = append(holds, hold{pause.String() + " is paused", pause})
		}
	}
	paused(domain.PausedType, jobType)
	for _, part := range []domain.Pausable{domain.Orchestrator, domain.Poller, domain.Executor} {
		if paused(part, ""); owner != nil {
			paused(part, owner.Node)
		}
	}
	switch {
	case owner == nil:
		holds = append(holds, hold{cause: "no live executor owns the queue"})
	case !slices.Contains(owner.Types, jobType):
		holds = append(holds, hold{cause: fmt.Sprintf("the queue's owner, node %q, lacks the job type %q", owner.Node, jobType)})
	}
	return holds
}

func waits(j job) bool { return !j.State.Finished() && j.State != domain.Running }

func (s *system) waitingFor(ctx context.Context, jobs []job, _ exec.None) ([]string, error) {
	words, heads := make([]string, len(jobs)), map[string]job{}
	for _, j := range jobs {
		for i := 0; i < len(j.Queues) && waits(j); i++ {
			heads[j.Queues[i]] = nil
		}
	}
	if len(heads) == 0 {
		return words, nil
	}
	c, err := s.cluster(ctx)
	if err != nil {
		return nil, err
	}
	queues, err := s.Reads.QueuesByName(ctx, slices.Collect(maps.Keys(heads)))
	if err != nil {
		return nil, err
	}
	for _, q := range queues {
		if q != nil {
			heads[q.Name] = q.Head
		}
	}
	for i, j := range jobs {
		if waits(j) {
			words[i] = strings.Join(c.obstacles(j, heads, auth.PrincipalOf(ctx)), "; ")
		}
	}
	return words, nil
}

// obstacles lists all that keeps a waiting job from running.
func (c *cluster) obstacles(j job, heads map[string]job, caller auth.Principal) (words []string) {
	if j.State == domain.Failed || j.State == domain.Blacklisted {
		return []string{fmt.Sprintf("it is %s until an operator restarts or archives it", j.State)}
	}
	for _, name := range j.Queues {
		head := heads[name]
		if head == nil || head.Position >= j.Position {
			continue
		}
		ahead, where := "job "+head.ID.String(), ""
		if !caller.Sees(head.Type) {
			ahead = "a job of another type"
		}
		if j.IsUnit() {
			where = fmt.Sprintf("in its queue %q, ", name)
		}
		words = append(words, fmt.Sprintf("%sbehind %s, which is %s", where, ahead, head.State))
	}
	switch n := len(j.DependsOn); {
	case n == 1:
		words = append(words, fmt.Sprintf("it depends on job %s", j.DependsOn[0]))
	case n > 1:
		words = append(words, fmt.Sprintf("it depends on job %s and %d more", j.DependsOn[0], n-1))
	}
	switch until := j.NotBefore.UTC().Format(time.RFC3339); {
	case !j.NotBefore.After(c.Now):
	case j.State == domain.Retrying:
		words = append(words, "retrying at "+until)
	default:
		words = append(words, "delayed until "+until)
	}
	for _, h := range c.holds(j.Type, j.Queues) {
		words = append(words, h.String())
	}
	if len(words) == 0 {
		return []string{fmt.Sprintf("waiting for a free worker on node %q", c.owners[domain.QueueSlot(j.Queues[0])].Node)}
	}
	return words
}
