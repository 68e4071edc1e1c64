package api_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// wiring is what is exported only because Jobledger's layers are packages: whole
// packages, and single names. All else is promised. docs/go.md says the same.
var wiring = []string{
	"engine", "engine/retention", "engine/schedules", "graphql", "processors/export",
	"infra/agent", "infra/apiclient", "infra/console", "infra/files", "infra/httpapi", "infra/pgserver", "infra/postgres",

	"commands.New", "commands.NewIntake", "projections.NewRunner",

	// How owners and the orchestrator decide. The events that come of it are promised.
	"domain.Queue", "domain.NewQueue", "domain.Turn", "domain.Step", "domain.Ending", "domain.Policy",
	"domain.Admission", "domain.NotYet", "domain.Admitted", "domain.AdmittedAlone",
	"domain.Cluster", "domain.Candidate", "domain.Holds", "domain.Coverage",

	// The state that the rules fold events into. A program reads jobledger.Status, or the events.
	"domain.Job", "domain.Custody", "domain.Pause", "domain.Hold",

	// How events are made, read back and spread over nodes.
	"domain.NewFact", "domain.CheckName", "domain.CleanText", "domain.MaxTextBytes", "domain.NodeActor", "domain.AgentActor",
	"domain.QueueSlot", "domain.StreamSlot", "domain.EverySlot", "domain.Slots",
}

// opaque is the internal types that a program only hands from an adapter to jobledger.Options.
var opaque = []string{
	"internal/ledger.Opener", "internal/ledger.Database", "internal/ledger.Log", "internal/ledger.ColdStore",
	"engine/channels/bridge.Host", "engine/channels/bridge.Duty",
}

// subject takes a line of the listing apart: its package, the name that it belongs to, and its type.
var subject = regexp.MustCompile(`^(\S+): \w+ \(?\*?(\w+)(?:(?:\.|\) )\w+)?(.*)`)

func isWiring(pkg, name string) bool {
	return slices.Contains(wiring, pkg) || slices.Contains(wiring, pkg+"."+name)
}

func divide(lines []string) (promised, wired []string) {
	for _, line := range lines {
		if parts := subject.FindStringSubmatch(line); isWiring(parts[1], parts[2]) {
			wired = append(wired, line)
		} else {
			promised = append(promised, line)
		}
	}
	return promised, wired
}

var typeName = regexp.MustCompile(`(?:(\w[\w./-]*)\.)?\b([A-Z]\w*)`)

// leaks gives the promised lines that name a type which is not promised.
func leaks(promised []string) (found []string) {
	for _, line := range promised {
		parts := subject.FindStringSubmatch(line)
		spelled, _, _ := strings.Cut(parts[3], `"`) // without a constant's value
		if slices.ContainsFunc(typeName.FindAllStringSubmatch(spelled, -1), func(name []string) bool {
			if name[1] == "" {
				return isWiring(parts[1], name[2])
			}
			return isWiring(name[1], name[2]) || isInternal("/"+name[1]) && !slices.Contains(opaque, name[0])
		}) {
			found = append(found, line)
		}
	}
	return found
}

func TestAPromiseThatNamesAnUnpromisedTypeIsFound(t *testing.T) {
	bad := []string{
		"commands: field Commands.Blobs internal/ledger.Blobs",
		"jobledger: method (*Client) Node() *engine.Node",
		"domain: method (*Job) Next(...Turn) error",
	}
	good := []string{
		"domain: field JobFilter.Queue string",
		"domain: method (*Job) Step() error",
		"infra/esdb: func New(Options) (internal/ledger.Opener, error)",
	}
	assert.Equal(t, bad, leaks(slices.Concat(bad, good)))
}
