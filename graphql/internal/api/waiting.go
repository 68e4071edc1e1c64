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
	"github.com/jobledger/jobledger/processors"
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
	for _, resource := range c.typeOf(jobType).Resources {
		paused(domain.PausedResource, resource)
	}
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

// typeOf gives a job type as this node knows it, which may be not at all.
func (c *cluster) typeOf(name string) processors.Type {
	t, _ := c.catalog.Type(name)
	return t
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
	chains, err := s.chains(ctx, jobs, maxChain)
	if err != nil {
		return nil, err
	}
	caller := auth.PrincipalOf(ctx)
	for i, j := range jobs {
		if waits(j) {
			said := strings.Join(c.obstacles(j, heads, caller), "; ")
			words[i] = said + c.chainWords(j, said, chains[i], caller)
		}
	}
	return words, nil
}

// chainWords goes on from what has been said, through the job that is directly ahead, down to the cause.
func (c *cluster) chainWords(j job, said string, chain []waitLink, caller auth.Principal) (words string) {
	if len(chain) == 0 || (len(chain) == 1 && len(j.DependsOn) == 0) {
		return ""
	}
	for i, link := range chain {
		joint := ", which waits for"
		if i == 0 {
			if strings.HasSuffix(said, link.Job.ID.String()) {
				continue
			}
			joint = ". It waits for"
		}
		if words += fmt.Sprintf("%s job %s", joint, link.Job.ID); link.Queue != "" {
			words += fmt.Sprintf(" in queue %q", link.Queue)
		}
	}
	last := chain[len(chain)-1].Job
	switch words += ", which is " + string(last.State); {
	case len(chain) == maxChain:
		return words + ", and so on"
	case last.State.Blocking():
		return words + ": " + last.Error
	case waits(last):
		return words + ": " + strings.Join(c.obstacles(last, nil, caller), "; ")
	}
	return words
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
	if j.Custody != nil {
		words = append(words, custodyWords(j))
	}
	for _, h := range c.holds(j.Type, j.Queues) {
		words = append(words, h.String())
	}
	if len(words) == 0 {
		return []string{fmt.Sprintf("waiting for %sa free worker on node %q", limitWords(c.typeOf(j.Type)), c.owners[domain.QueueSlot(j.Queues[0])].Node)}
	}
	return words
}

func limitWords(t processors.Type) (words string) {
	for _, resource := range t.Resources {
		words += fmt.Sprintf("a permit of resource %q or ", resource)
	}
	if t.Concurrency > 0 || t.NodeConcurrency > 0 {
		words += "room under its job type's limit or "
	}
	return words
}
