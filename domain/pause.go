package domain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
)

// Pausable is a kind of thing that an operator can pause.
type Pausable string

// What can be paused. The first three are parts of every node, or of one by name.
const (
	Orchestrator   Pausable = "ORCHESTRATOR" // no JobQueued or JobDispatched
	Poller         Pausable = "POLLER"       // no JobStarted
	Executor       Pausable = "EXECUTOR"     // no JobStarted
	PausedQueue    Pausable = "QUEUE"
	PausedType     Pausable = "TYPE"
	PausedResource Pausable = "RESOURCE"
)

// Switch names one thing that can be paused.
type Switch struct {
	What Pausable `json:"what"`
	Name string   `json:"name,omitzero"` // the node, queue, job type or resource
}

// String names the switch in words.
func (s Switch) String() string {
	switch {
	case !s.onNodes():
		return fmt.Sprintf("%s %q", s.noun(), s.Name)
	case s.Name != "":
		return fmt.Sprintf("the %s of node %q", s.noun(), s.Name)
	}
	return "the " + s.noun()
}

func (s Switch) noun() string {
	return map[Pausable]string{
		Orchestrator: "orchestrator", Poller: "poller", Executor: "executor",
		PausedQueue: "queue", PausedType: "job type", PausedResource: "resource",
	}[s.What]
}

func (s Switch) onNodes() bool {
	return s.What == Orchestrator || s.What == Poller || s.What == Executor
}

// Check says why the switch names nothing that could be paused.
func (s Switch) Check() error {
	switch {
	case s.noun() == "":
		return fmt.Errorf("%q cannot be paused; choose ORCHESTRATOR, POLLER, EXECUTOR, QUEUE, TYPE or RESOURCE", s.What)
	case !s.onNodes():
		return CheckName(s.noun()+" name", s.Name)
	case s.Name != "":
		return CheckName("node name", s.Name)
	}
	return nil
}

// Paused holds work until Resumed. Running jobs finish.
type Paused struct{ Switch }

// Resumed ends a pause.
type Resumed struct{ Switch }

func (*Paused) EventType() string  { return "Paused" }
func (*Resumed) EventType() string { return "Resumed" }

// Pause is a pause in force.
type Pause struct {
	Switch
	Request
	Since time.Time
}

// Paused reports whether exactly this switch is paused.
func (c *Cluster) Paused(what Pausable, name string) bool {
	_, paused := c.pauses[Switch{What: what, Name: name}]
	return paused
}

// Pauses lists the pauses in force, oldest first.
func (c *Cluster) Pauses() []Pause {
	return slices.SortedFunc(maps.Values(c.pauses), func(a, b Pause) int {
		return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.What, b.What), cmp.Compare(a.Name, b.Name))
	})
}

// Pause decides an operator's wish to hold work.
func (c *Cluster) Pause(s Switch, r Request) (Event, error) {
	if pause, paused := c.pauses[s]; paused {
		return Event{}, fmt.Errorf("%s is already paused, by %s", s, pause.Actor)
	}
	return r.Event(uuid.Nil, &Paused{s}), nil
}

// Resume decides an operator's wish to end a pause.
func (c *Cluster) Resume(s Switch, r Request) (Event, error) {
	if !c.Paused(s.What, s.Name) {
		return Event{}, fmt.Errorf("%s is not paused. See status for the pauses in force", s)
	}
	return r.Event(uuid.Nil, &Resumed{s}), nil
}

// pausesJob reports whether the job's type, or one of its queues or resources, is paused.
func (c *Cluster) pausesJob(job *Job, policy Policy) bool {
	return c.Paused(PausedType, job.Type) ||
		slices.ContainsFunc(policy.Resources, func(name string) bool { return c.Paused(PausedResource, name) }) ||
		slices.ContainsFunc(job.Queues, func(queue string) bool { return c.Paused(PausedQueue, queue) })
}

func (c *Cluster) nodePaused(node string) bool {
	return c.Paused(Orchestrator, node) || c.Paused(Poller, node) || c.Paused(Executor, node)
}
