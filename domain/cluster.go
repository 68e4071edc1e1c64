package domain

import (
	"cmp"
	"slices"
)

// SlotsAssigned names every live executor and the slots that it owns. A run
// that was named before and is missing now is over: its attempts will never end
// by themselves.
type SlotsAssigned struct {
	Term    uint64   `json:"term"`  // of the orchestrator that wrote it
	Epoch   uint64   `json:"epoch"` // rises with each assignment
	Members []Member `json:"members"`
}

func (*SlotsAssigned) EventType() string { return "SlotsAssigned" }

// Member is one run of an executor's process.
type Member struct {
	Node  string `json:"node"`
	Run   string `json:"run"`
	Slots []Slot `json:"slots,omitempty"`
}

// Candidate is a live executor, as the orchestrator sees it.
type Candidate struct {
	Node, Run string
	Leaving   bool // it finishes its running jobs and takes no new ones
	Impaired  bool // it cannot read its backlog
}

// Cluster is the fold of ClusterStream and ControlStream. Its zero value is a
// cluster in which nothing has happened.
type Cluster struct {
	SlotsAssigned
	pauses map[Switch]Pause
	limits map[string]Limit
}

// Evolve folds a commit of either stream.
func (c *Cluster) Evolve(commit Commit) {
	for _, e := range commit.Events {
		switch fact := e.Fact.(type) {
		case *SlotsAssigned:
			c.SlotsAssigned = *fact
		case *Paused:
			if c.pauses == nil {
				c.pauses = map[Switch]Pause{}
			}
			if !c.Paused(fact.What, fact.Name) {
				c.pauses[fact.Switch] = Pause{fact.Switch, Request{Actor: e.Actor, Reason: e.Reason}, commit.At}
			}
		case *ResourceLimited:
			c.limit(fact)
		case *Resumed:
			delete(c.pauses, fact.Switch)
		}
	}
}

// Member finds a live run.
func (c *Cluster) Member(run string) (Member, bool) {
	if i := slices.IndexFunc(c.Members, func(m Member) bool { return m.Run == run }); i >= 0 {
		return c.Members[i], true
	}
	return Member{}, false
}

// Assign spreads the slots evenly over the live executors and moves as few as it
// can. It returns nil when nothing has to change, or when a later term has written.
func (c *Cluster) Assign(term uint64, live []Candidate) *SlotsAssigned {
	if term < c.Term {
		return nil
	}
	live = slices.SortedFunc(slices.Values(live), func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(a.Node, b.Node), cmp.Compare(a.Run, b.Run))
	})
	members := make([]Member, len(live))
	var able, paused, impaired []*Member
	for i, candidate := range live {
		members[i] = Member{Node: candidate.Node, Run: candidate.Run}
		switch {
		case candidate.Leaving:
		case candidate.Impaired:
			impaired = append(impaired, &members[i])
		case c.nodePaused(candidate.Node):
			paused = append(paused, &members[i])
		default:
			able = append(able, &members[i])
		}
	}
	if len(able) == 0 {
		able = paused
	}
	if len(able) == 0 {
		able = impaired
	}
	c.spreadSlots(able)
	same := slices.EqualFunc(members, c.Members, func(a, b Member) bool { return a.Run == b.Run && slices.Equal(a.Slots, b.Slots) })
	if same && term == c.Term {
		return nil
	}
	return &SlotsAssigned{Term: term, Epoch: c.Epoch + 1, Members: members}
}

// spreadSlots lets each owner keep what it has, up to its quota, and deals out the rest.
func (c *Cluster) spreadSlots(owners []*Member) {
	for _, m := range owners {
		before, _ := c.Member(m.Run)
		m.Slots = slices.Clone(before.Slots)
	}
	// The odd slots go to those who have the most, and so already have them.
	slices.SortStableFunc(owners, func(a, b *Member) int { return cmp.Compare(len(b.Slots), len(a.Slots)) })
	quota := func(rank int) int { return (Slots + len(owners) - 1 - rank) / len(owners) }
	var taken [Slots]bool
	for rank, m := range owners {
		m.Slots = m.Slots[:min(len(m.Slots), quota(rank))]
		for _, slot := range m.Slots {
			taken[slot] = true
		}
	}
	next := Slot(0)
	for rank, m := range owners {
		for ; len(m.Slots) < quota(rank); next++ {
			if !taken[next] {
				m.Slots = append(m.Slots, next)
			}
		}
		slices.Sort(m.Slots)
	}
}
