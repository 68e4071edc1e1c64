package query

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

// told is a job of a flow that a test describes. Its name's first letter is its type, and the flow's first job is named r.
type told struct {
	name, parent, copyOf string
	state                domain.State
	followUps, awaited   int
	ignored              string
}

func named(name string) uuid.UUID {
	if name == "" {
		return uuid.Nil
	}
	return uuid.NewSHA1(uuid.Nil, []byte(name))
}

func flowOf(story []told) (jobs []FlowJob) {
	for i, j := range story {
		job := FlowJob{
			ID: named(j.name), Position: domain.Position(i + 1), Type: j.name[:1], Queues: []string{j.name}, State: j.state, Ignored: j.ignored,
			FollowUps: j.followUps, Awaited: j.awaited, Awaits: j.awaited > 0,
			Links:  Links{Parent: named(j.parent), CopyOf: named(j.copyOf), Original: named(j.copyOf)},
			Copied: slices.ContainsFunc(story[i+1:], func(later told) bool { return later.copyOf == j.name }),
		}
		if j.name != "r" {
			job.Origin = named("r")
		}
		jobs = append(jobs, job)
	}
	return jobs
}

func TestAFlowIsCompleteOnlyIfEveryDeliveryIsKnownToHaveArrived(t *testing.T) {
	const done, givenUp, failed = domain.Succeeded, domain.Archived, domain.Failed
	route := told{name: "r", state: done, followUps: 1}
	again := told{name: "r2", copyOf: "r", state: done, followUps: 1}
	delivery := func(state domain.State) told { return told{name: "a", parent: "r", state: state} }
	for name, c := range map[string]struct {
		want  Verdict
		story []told
	}{
		"delivered":                   {FlowComplete, []told{route, delivery(done)}},
		"retrying":                    {FlowOpen, []told{route, delivery(domain.Retrying)}},
		"blacklisted":                 {FlowFailed, []told{route, delivery(domain.Blacklisted)}},
		"given up":                    {FlowGivenUp, []told{route, delivery(givenUp)}},
		"ignored":                     {FlowIgnored, []told{{name: "r", state: done, ignored: "a test"}}},
		"a follow-up is not made":     {FlowOpen, []told{{name: "r", state: done, followUps: 2, awaited: 1}, delivery(done)}},
		"a follow-up is forgotten":    {FlowUnknown, []told{{name: "r", state: done, followUps: 2}, delivery(done)}},
		"the parent is forgotten":     {FlowUnknown, []told{delivery(done)}},
		"only a follow-up's copy":     {FlowUnknown, []told{route, {name: "a2", parent: "r", copyOf: "a", state: done}}},
		"forgotten beside a failure":  {FlowFailed, []told{delivery(failed)}},
		"its copy arrived":            {FlowComplete, []told{route, delivery(givenUp), {name: "a2", parent: "r", copyOf: "a", state: done}}},
		"its copy failed":             {FlowFailed, []told{route, delivery(done), {name: "a2", parent: "r", copyOf: "a", state: failed}}},
		"made anew":                   {FlowComplete, []told{route, delivery(givenUp), again, {name: "a2", parent: "r2", state: done}}},
		"made anew, behind a failure": {FlowFailed, []told{route, delivery(failed), again, {name: "a2", parent: "r2", state: domain.Queued}}},
		"the copy took another route": {FlowGivenUp, []told{route, delivery(givenUp), again, {name: "b", parent: "r2", state: done}}},
		"a whole branch is made anew": {FlowComplete, []told{
			route, {name: "a", parent: "r", state: done, followUps: 1}, {name: "b", parent: "a", state: givenUp},
			again, {name: "a2", parent: "r2", state: done},
		}},
	} {
		assert.Equal(t, c.want, judgeFlow(flowOf(c.story), false, auth.Principal{}).Verdict, name)
	}

	delivered := flowOf([]told{route, delivery(done)})
	assert.Equal(t, FlowUnknown, judgeFlow(delivered, true, auth.Principal{}).Verdict, "past the limit")
	assert.Equal(t, FlowUnknown, judgeFlow(delivered, false, auth.Principal{Types: []string{"r"}}).Verdict, "hidden")
	assert.Equal(t, FlowComplete, judgeFlow(delivered, false, auth.Principal{Types: []string{"r", "a"}}).Verdict)
}

func TestATreeThatIsCutShortKeepsTheJobsThatNeedAttention(t *testing.T) {
	story := []told{{name: "r", state: domain.Succeeded, followUps: 5}}
	for i := range 5 {
		story = append(story, told{name: fmt.Sprint("a", i), parent: "r", state: domain.Succeeded})
	}
	story[5].followUps = 1
	story = append(story, told{name: "b", parent: "a4", state: domain.Failed}, told{name: "a0'", parent: "r", copyOf: "a0", state: domain.Succeeded})
	tree := func(limit int) (names []string) {
		for _, j := range judgeFlow(flowOf(story), false, auth.Principal{}).Tree(limit) {
			names = append(names, strings.Repeat("-", j.Level)+j.Queues[0])
		}
		return names
	}
	assert.Equal(t, []string{"r", "-a0", "-a0'", "-a1", "-a2", "-a3", "-a4", "--b"}, tree(100))
	assert.Equal(t, []string{"r", "-a0", "-a4", "--b"}, tree(4))
	assert.Empty(t, tree(0))
}
