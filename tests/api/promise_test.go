package api_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// promisedPackages is the API for users. Every other package may change freely. docs/go.md says the same.
var promisedPackages = []string{
	"jobledger", "cmd/cli", "commands", "domain", "infra/broker", "infra/coldstore", "infra/esdb", "jobledgertest",
	"processors", "processors/idoc", "processors/matmas", "processors/publish", "processors/script", "processors/webhook",
	"projections",
}

// wiring is the names in those packages that are exported only for Jobledger's other layers.
var wiring = []string{
	"commands.New", "commands.NewIntake", "commands.CheckRequest", "commands.IsFinal", "projections.NewRunner", "projections.Migrations",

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

// plugs is where an adapter meets jobledger.Options, and the only lines that may name a type which is not
// promised. A program passes the constructors' results on, and only Jobledger calls the methods.
var plugs = []string{
	"infra/esdb: func New(",
	"infra/coldstore: func Open(",
	"jobledger: method (Ledger) OpenLog(",
	"jobledger: method (Ledger) Migrations(",
	"jobledger: method (Bridge) Attach(",
	"infra/broker: method (*Ledger) Attach(",
	"infra/broker: method (Relay) Attach(",
	"infra/broker: method (Source) Attach(",
}

// subject takes a line of the listing apart: its package, the name that it belongs to, and its type.
var subject = regexp.MustCompile(`^(\S+): \w+ \(?\*?(\w+)(?:(?:\.|\) )\w+)?(.*)`)

func isPromised(pkg, name string) bool {
	return slices.Contains(promisedPackages, pkg) && !slices.Contains(wiring, pkg+"."+name)
}

func promisedOf(lines []string) []string {
	return slices.DeleteFunc(lines, func(line string) bool {
		parts := subject.FindStringSubmatch(line)
		return !isPromised(parts[1], parts[2])
	})
}

var typeName = regexp.MustCompile(`(?:(\w[\w./-]*)\.)?\b([A-Z]\w*)`)

// leaks returns the promised lines that name an unpromised type of one of our packages.
func leaks(promised, ours []string) (found []string) {
	for _, line := range promised {
		if slices.ContainsFunc(plugs, func(plug string) bool { return strings.HasPrefix(line, plug) }) {
			continue
		}
		parts := subject.FindStringSubmatch(line)
		spelled, _, _ := strings.Cut(parts[3], `"`) // without a constant's value
		for _, name := range typeName.FindAllStringSubmatch(spelled, -1) {
			pkg := cmp.Or(name[1], parts[1])
			if slices.Contains(ours, pkg) && !isPromised(pkg, name[2]) {
				found = append(found, line)
				break
			}
		}
	}
	return found
}

func TestAPromiseThatNamesAnUnpromisedTypeIsFound(t *testing.T) {
	ours := []string{"jobledger", "commands", "commands/intake", "domain", "engine", "infra/esdb", "internal/ledger"}
	bad := []string{
		"commands: field Commands.Blobs internal/ledger.Blobs",
		"commands: field Receipt.Jobs []commands/intake.Submitted",
		"jobledger: method (*Client) Node() *engine.Node",
		"jobledger: method (*Client) Log() internal/ledger.Log", // a plug's type, but not at a plug
		"domain: method (*Event) Next(...Turn) error",
	}
	good := []string{
		"domain: field JobFilter.Queue string",
		"domain: field Commit.At time.Time",
		"domain: method (*Event) Step() error",
		"infra/esdb: func New(Options) (internal/ledger.Opener, error)",
	}
	assert.Equal(t, bad, leaks(slices.Concat(bad, good), ours))
}
