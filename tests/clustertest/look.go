//go:build unix

package clustertest

import (
	"io"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
)

// Query runs a GraphQL query on a live node.
func Query[T any](c *Cluster, document string, variables apiclient.Variables) (data T) {
	c.t.Helper()
	require.NoError(c.t, c.Live().Client.Query(c.t.Context(), apiclient.Request{Document: document, Variables: variables}, &data))
	return data
}

// Payload is text as a submission's payload.
func Payload(text string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))
}

type clusterData struct {
	Cluster struct {
		Orchestrator string
		Nodes        []nodeData
	}
}

type nodeData struct {
	Name  string
	Alive bool
	Slots int
	Roles []string
}

const clusterQuery = `{ cluster { orchestrator nodes { name alive slots roles } } }`

// Orchestrator waits until a running node has that role, and gives it.
func (c *Cluster) Orchestrator() (orchestrator *Node) {
	c.t.Helper()
	Await(c.t, "an orchestrator", func() bool {
		name := Query[clusterData](c, clusterQuery, nil).Cluster.Orchestrator
		for _, node := range c.Nodes {
			if node.Name == name && node.Running() && !node.frozen {
				orchestrator = node
			}
		}
		return orchestrator != nil
	})
	return orchestrator
}

// AwaitSlots waits until every running executor owns slots.
func (c *Cluster) AwaitSlots() {
	c.t.Helper()
	Await(c.t, "every executor to own slots", func() bool {
		seen := Query[clusterData](c, clusterQuery, nil).Cluster.Nodes
		for _, node := range c.Nodes {
			settled := slices.ContainsFunc(seen, func(n nodeData) bool {
				executes := slices.ContainsFunc(n.Roles, func(role string) bool { return strings.EqualFold(role, "executor") })
				return n.Name == node.Name && n.Alive && (n.Slots > 0 || !executes)
			})
			if node.Running() && !node.frozen && !settled {
				return false
			}
		}
		return true
	})
}

// Stats counts the jobs by state.
func (c *Cluster) Stats() map[domain.State]int {
	c.t.Helper()
	counts := map[domain.State]int{}
	for _, s := range Query[struct {
		Stats []struct {
			State domain.State
			Count int
		}
	}](c, `{ stats { state count } }`, nil).Stats {
		counts[s.State] = s.Count
	}
	return counts
}

// AwaitState waits until a job is in a state.
func (c *Cluster) AwaitState(id string, state domain.State) {
	c.t.Helper()
	Await(c.t, "job "+id+" to be "+string(state), func() bool {
		return Query[struct{ Job struct{ State domain.State } }](c, `query($id: ID!) { job(id: $id) { state } }`, apiclient.Variables{"id": id}).Job.State == state
	})
}

// Event is one line of a queue's history.
type Event struct {
	Type, JobID, Actor, Reason string
	At                         time.Time
	Data                       struct{ Node string }
}

// History is all events of a queue, oldest first.
func (c *Cluster) History(queue string) (events []Event) {
	c.t.Helper()
	variables := apiclient.Variables{"name": queue}
	for {
		page := Query[struct {
			Queue struct {
				History struct {
					Nodes    []Event
					PageInfo struct {
						HasNextPage bool
						EndCursor   string
					}
				}
			}
		}](c, `query($name: String!, $after: String) { queue(name: $name) { history(first: 200, after: $after) {
			nodes { type jobId actor reason at data } pageInfo { hasNextPage endCursor } } } }`, variables).Queue.History
		events = append(events, page.Nodes...)
		if !page.PageInfo.HasNextPage {
			return events
		}
		variables["after"] = page.PageInfo.EndCursor
	}
}

// RequireOrder fails the test unless, in a queue's history, a job only ever started
// as the oldest unfinished one, and none finished twice. It gives the jobs in order.
func (c *Cluster) RequireOrder(history []Event) (jobs []string) {
	c.t.Helper()
	head := 0
	for _, event := range history {
		switch event.Type {
		case "JobCreated":
			jobs = append(jobs, event.JobID)
		case "JobStarted", "JobSucceeded", "JobArchived":
			require.Less(c.t, head, len(jobs), "%s of job %s when all had finished", event.Type, event.JobID)
			require.Equal(c.t, jobs[head], event.JobID, "%s of a job that was not the head", event.Type)
			if event.Type != "JobStarted" {
				head++
			}
		}
	}
	return jobs
}
