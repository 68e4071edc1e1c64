package waiting

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// Explain says for each job why it is not running, down to the cause. It says nothing of one that has finished,
// or of one that runs unless its agent is silent.
func (v *View) Explain(ctx context.Context, jobs []job) ([]string, error) {
	heads, dependencies := map[string]job{}, map[uuid.UUID]job{}
	chains, err := v.chains(ctx, jobs, MaxChain, heads, dependencies)
	if err != nil {
		return nil, err
	}
	hidden, err := v.hiddenStalls(ctx, heads, dependencies)
	if err != nil {
		return nil, err
	}
	words := make([]string, len(jobs))
	for i, j := range jobs {
		if !Waits(j.State) {
			words[i] = v.silenceWords(j)
			continue
		}
		said := v.reasons(j, heads, dependencies)
		words[i] = said + v.chainWords(said, chains[i], heads, dependencies)
		last := j
		if n := len(chains[i]); n > 0 {
			last = chains[i][n-1].Job
		}
		if ahead := nextLink(last, heads, dependencies).Job; ahead != nil && Waits(last.State) && hidden[ahead.ID] {
			words[i] += ". The job of another type is stuck"
		}
	}
	return words, nil
}

// hiddenStalls finds those of some jobs that the caller may not see, and that are stuck although their state does not tell.
func (v *View) hiddenStalls(ctx context.Context, heads map[string]job, dependencies map[uuid.UUID]job) (map[uuid.UUID]bool, error) {
	var hidden []job
	var names []string
	for _, j := range slices.AppendSeq(slices.Collect(maps.Values(heads)), maps.Values(dependencies)) {
		if j != nil && !v.caller.Sees(j.Type) && !j.State.Finished() && !j.State.Blocking() {
			hidden, names = append(hidden, j), append(names, j.Queues...)
		}
	}
	if len(hidden) == 0 {
		return nil, nil
	}
	queues, err := v.reads.QueuesByName(ctx, names)
	if err != nil {
		return nil, err
	}
	var first []query.Head
	for _, q := range queues {
		if q != nil && q.Head != nil {
			first = append(first, query.Head{Queue: q.Name, Job: q.Head})
		}
	}
	stalled, stuck := map[string]bool{}, map[uuid.UUID]bool{}
	err = v.follow(ctx, first, func(head query.Head, cause Cause) { stalled[head.Queue] = cause.Stalled })
	for _, j := range hidden {
		stuck[j.ID] = slices.ContainsFunc(j.Queues, func(name string) bool { return stalled[name] })
	}
	return stuck, err
}

// reasons lists all that keeps a waiting job from running.
func (v *View) reasons(j job, heads map[string]job, dependencies map[uuid.UUID]job) string {
	if j.State == domain.Failed || j.State == domain.Blacklisted {
		return fmt.Sprintf("it is %s until an operator restarts or archives it", j.State)
	}
	var words []string
	for _, name := range j.Queues {
		head := heads[name]
		if head == nil || head.Position >= j.Position {
			continue
		}
		where := ""
		if j.IsUnit() {
			where = fmt.Sprintf("in its queue %q, ", name)
		}
		words = append(words, fmt.Sprintf("%sbehind %s, which is %s", where, v.name(head), head.State))
	}
	if len(j.DependsOn) > 0 {
		words = append(words, v.dependencyWords(j, dependencies[j.DependsOn[0]]))
	}
	if j.State == domain.Retrying && j.NotBefore.After(v.Now) {
		words = append(words, "retrying at "+clock(j.NotBefore))
	}
	obstacles := v.obstacles(j)
	if len(obstacles) == 0 && (len(words) == 0 || j.Custody != nil) {
		obstacles = []Cause{v.turn(j)}
	}
	for _, cause := range obstacles {
		words = append(words, cause.words())
	}
	return strings.Join(words, "; ")
}

func (c Cause) words() string { return cmp.Or(c.detail, c.String()) }

func (v *View) name(j job) string {
	if !v.caller.Sees(j.Type) {
		return "a job of another type"
	}
	return "job " + j.ID.String()
}

func (v *View) dependencyWords(j, first job) string {
	words := "it depends on job " + j.DependsOn[0].String()
	if first != nil && !v.caller.Sees(first.Type) {
		words = fmt.Sprintf("it depends on %s, which is %s", v.name(first), first.State)
	}
	if more := len(j.DependsOn) - 1; more > 0 {
		words += fmt.Sprintf(" and %d more", more)
	}
	return words
}

// chainWords goes on from what has been said, through the job that is directly ahead, down to the cause.
func (v *View) chainWords(said string, chain []Link, heads map[string]job, dependencies map[uuid.UUID]job) string {
	if len(chain) == 0 {
		return ""
	}
	last := chain[len(chain)-1].Job
	cause := v.lastWords(last, heads, dependencies)
	if len(chain) == 1 && chain[0].Queue != "" {
		if strings.Contains(said, cause) {
			return ""
		}
		return ". That job's cause: " + cause
	}
	var words string
	for i, link := range chain {
		joint := ", which waits for"
		if i == 0 {
			if strings.HasSuffix(said, link.Job.ID.String()) {
				continue
			}
			joint = ". It waits for"
		}
		words += fmt.Sprintf("%s job %s", joint, link.Job.ID)
		if link.Queue != "" {
			words += fmt.Sprintf(" in queue %q", link.Queue)
		}
	}
	words += ", which is " + string(last.State)
	switch {
	case len(chain) == MaxChain:
		return words + ", and so on"
	case cause == "":
		return words
	}
	return words + ": " + cause
}

// lastWords returns the cause of the job at a chain's end. One that runs has none, unless its agent is silent.
func (v *View) lastWords(last job, heads map[string]job, dependencies map[uuid.UUID]job) string {
	switch {
	case last.State.Blocking():
		return v.errorText(last)
	case Waits(last.State):
		return v.reasons(last, heads, dependencies)
	}
	return v.silenceWords(last)
}

// silenceWords says of a running job that its agent is silent, if it is.
func (v *View) silenceWords(j job) string {
	if j.State != domain.Running {
		return ""
	}
	if obstacles := v.obstacles(j); len(obstacles) > 0 {
		return obstacles[0].words()
	}
	return ""
}
