package waiting

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/projections/query"
)

// standstill is for how long the same jobs must have held the workers or permits before waiting for them is a stall.
const standstill = 5 * time.Second

// turn returns what a head with no obstacle waits for.
func (v *View) turn(head job) Cause {
	switch {
	case head.Custody != nil && head.DoneBy != "":
		return Cause{Kind: Turn, Text: fmt.Sprintf("agent %q is to return it, since an earlier run has been reported as a success", head.Custody.Agent)}
	case head.Custody != nil && head.Recalled():
		return Cause{Kind: Turn, Text: fmt.Sprintf("an operator's request is pending until agent %q confirms it", head.Custody.Agent)}
	case head.Custody != nil:
		return Cause{Kind: Turn, Text: fmt.Sprintf("it was handed to agent %q, which has yet to report its start", head.Custody.Agent)}
	case len(head.DependsOn) > 0 || head.IsUnit() && len(head.Reached) < len(head.Queues):
		return Cause{Kind: Turn, Text: "its turn has not come", Elsewhere: true}
	}
	return v.turnOfType(head.Type, v.Owner(head.Queues[0]))
}

// turnOfType returns what the jobs of a type wait for on a node that could run them.
func (v *View) turnOfType(jobType string, node *lease.Lease) Cause {
	key := typeOnNode{jobType, node.Run}
	cause, known := v.turns[key]
	if !known {
		cause = v.findTurn(jobType, node)
		v.turns[key] = cause
	}
	return cause
}

type typeOnNode struct{ jobType, run string }

func (v *View) findTurn(jobType string, node *lease.Lease) Cause {
	load := node.Workload.Types[jobType]
	onNode := func(r query.Running) bool { return r.Node == node.Node }
	ofType := func(r query.Running) bool { return r.Node == node.Node && r.Type == jobType }
	limit := v.policy(jobType).NodeConcurrency
	switch {
	case node.Workload.Isolating:
		return Cause{Kind: Workers, Text: fmt.Sprintf("node %q runs a job alone, to learn whether it took a node down", node.Node)}
	case node.Running >= node.Capacity:
		workers := holdings(node, func(l lease.TypeLoad) int64 { return int64(l.Workers) })
		return v.heldUp(Cause{
			Kind: Workers, Text: fmt.Sprintf("all workers of node %q are busy%s", node.Node, v.mostlyWith(workers)),
			detail: fmt.Sprintf("waiting for a free worker on node %q%s", node.Node, v.whoHolds(workers)),
		}, node.Capacity, onNode)
	case limit > 0 && load.Workers >= limit:
		return v.heldUp(Cause{Kind: Limit, Text: fmt.Sprintf("job type %q is at its limit of %d on node %q", jobType, limit, node.Node)}, limit, ofType)
	case load.AtShare:
		return v.heldUp(Cause{
			Kind: Workers, Text: fmt.Sprintf("job type %q holds all the workers that it may on node %q", jobType, node.Node),
			detail: fmt.Sprintf("waiting for a free worker on node %q, where job type %q holds %d and the others are kept for other types", node.Node, jobType, load.Workers),
		}, load.Workers, ofType)
	}
	if cause, wanted := v.permitWait(jobType, node); wanted {
		return cause
	}
	if load.WaitsForMemory {
		bytes := holdings(node, func(l lease.TypeLoad) int64 { return l.Bytes })
		holder := func(r query.Running) bool { return onNode(r) && bytes[r.Type] > 0 }
		return v.heldUp(Cause{Kind: Workers, Text: fmt.Sprintf("the memory of node %q for large payloads is in use%s", node.Node, v.mostlyWith(bytes))}, 1, holder)
	}
	return Cause{Kind: Turn, Text: fmt.Sprintf("waiting for its turn on node %q", node.Node)}
}

// permitWait returns the cause of a node's waiting for permits for a job type, if it does.
func (v *View) permitWait(jobType string, node *lease.Lease) (_ Cause, wanted bool) {
	i := slices.IndexFunc(v.claims, func(c permit.Claim) bool { return c.Run == node.Run && c.Type == jobType && c.Wanted > 0 })
	if i < 0 {
		return Cause{}, false
	}
	resources := v.claims[i].Resources
	var names []string
	for _, name := range resources {
		if name == permit.TypeResource(jobType) {
			names = append(names, fmt.Sprintf("room under the limit of job type %q", jobType))
		} else {
			names = append(names, fmt.Sprintf("a permit of resource %q", name))
		}
	}
	cause := Cause{Kind: Limit, Text: "waiting for " + strings.Join(names, " and ")}
	permits := map[string]int64{}
	var live, dead int
	for _, c := range v.claims {
		if c.Held == 0 || !slices.ContainsFunc(c.Resources, func(name string) bool { return slices.Contains(resources, name) }) {
			continue
		}
		permits[c.Type] += int64(c.Held)
		if v.Alive(c.Run) {
			live += c.Held
		} else {
			dead += c.Held
		}
	}
	cause.detail = cause.Text + v.whoHolds(permits)
	if dead > 0 {
		cause.detail += fmt.Sprintf("; a dead node keeps %d until its jobs would have timed out", dead)
	}
	if live == 0 { // it waits for a rate, or for a dead node's permits
		cause.Stalled, cause.Since = dead > 0, v.claims[i].Since.UTC()
		return cause, true
	}
	return v.heldUp(cause, live, func(r query.Running) bool { return permits[r.Type] > 0 }), true
}

// heldUp makes a cause a stall if so many jobs that hold what is waited for are running, and none of them is new.
func (v *View) heldUp(cause Cause, held int, holder func(query.Running) bool) Cause {
	for _, r := range v.running {
		if holder(r) {
			held -= r.Jobs
			cause = cause.notBefore(r.LastStart.UTC())
		}
	}
	cause.Stalled = held <= 0 && !cause.Since.IsZero() && v.readAt.Sub(cause.Since) >= standstill
	return cause
}

// holdings returns how much of something each job type holds on a node.
func holdings(node *lease.Lease, amount func(lease.TypeLoad) int64) map[string]int64 {
	held := map[string]int64{}
	for name, load := range node.Workload.Types {
		if amount(load) > 0 {
			held[name] = amount(load)
		}
	}
	return held
}

// visible names the holders as the caller may see them, largest first.
func (v *View) visible(byType map[string]int64) (names []string, amounts map[string]int64) {
	amounts = map[string]int64{}
	for jobType, amount := range byType {
		name := "other job types"
		if v.caller.Sees(jobType) {
			name = fmt.Sprintf("job type %q", jobType)
		}
		amounts[name] += amount
	}
	names = slices.SortedFunc(maps.Keys(amounts), func(a, b string) int { return cmp.Or(cmp.Compare(amounts[b], amounts[a]), cmp.Compare(a, b)) })
	return names, amounts
}

func (v *View) mostlyWith(byType map[string]int64) string {
	switch names, _ := v.visible(byType); len(names) {
	case 0:
		return ""
	case 1:
		return " with " + names[0]
	default:
		return ", mostly with " + names[0]
	}
}

func (v *View) whoHolds(byType map[string]int64) string {
	const most = 5
	names, amounts := v.visible(byType)
	var parts []string
	for _, name := range names[:min(len(names), most)] {
		parts = append(parts, fmt.Sprintf("%d by %s", amounts[name], name))
	}
	if len(parts) == 0 {
		return ""
	}
	return " (held: " + strings.Join(parts, ", ") + ")"
}
