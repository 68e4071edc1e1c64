package domain_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/domain"
)

func TestWhichStartsOfNodesAreChanges(t *testing.T) {
	// Each start is a node's name and its settings. A name with a dash before it is a node that stops.
	for name, c := range map[string]struct{ starts, versions string }{
		"an unchanged restart":                      {"a:X a:X b:X", "111"},
		"a rolling change":                          {"a:X b:X a:Y b:Y", "1122"},
		"an old node restarts in the middle of one": {"a:X b:X a:Y b:X a:Y b:X b:Y", "1121212"},
		"a new node is like the old ones":           {"a:X b:Y c:X d:Y", "1212"},
		"a node goes back":                          {"a:X b:X a:Y a:X b:X", "11233"},
		"new nodes go back":                         {"a:X b:Y -b c:X", "123"},
		"new nodes go back after the old have gone": {"a:X b:Y -a c:X", "123"},
	} {
		history, live := new(domain.Configurations), map[string]string{}
		var versions []byte
		for i, start := range strings.Fields(c.starts) {
			node, settings, starts := strings.Cut(start, ":")
			delete(live, strings.TrimPrefix(node, "-"))
			if !starts {
				continue
			}
			var runs []string
			for _, run := range live {
				runs = append(runs, run)
			}
			brought := &domain.ConfigurationChanged{Node: node, Settings: domain.Content{SHA256: settings}}
			var events []domain.Event
			brought.Version = history.Existing(brought, runs)
			if brought.Version == 0 {
				brought.Version = len(history.Versions) + 1
				events = append(events, domain.Event{Fact: brought})
			}
			live[node] = string(rune('A' + i))
			events = append(events, domain.Event{Fact: &domain.NodeStarted{Node: node, Run: live[node], Version: brought.Version}})
			history = history.With(domain.Commit{Events: events})
			versions = append(versions, byte('0'+history.OfAttempt(&domain.JobStarted{Run: live[node]})))
		}
		assert.Equal(t, c.versions, string(versions), name)
		assert.Zero(t, history.OfAttempt(&domain.JobStarted{Run: "of format 1"}))
	}
}
