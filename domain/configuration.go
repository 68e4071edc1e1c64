package domain

import (
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
)

// ConfigurationStream has ConfigurationChanged and NodeStarted. Nothing is ever dropped from it.
const ConfigurationStream = "configuration"

// ConfigurationHolder holds the blobs of every version, as a job holds its own. It never lets go of them.
var ConfigurationHolder = uuid.MustParse("00000000-0000-8000-8000-000000000001")

// ConfigurationChanged records a version of the configuration, before a node runs or accepts anything under it.
// Its actor is that node, and its reason the one that the deployer has stated.
type ConfigurationChanged struct {
	Version int    `json:"version"` // counted from 1
	Node    string `json:"node"`

	// No content holds a secret. Tables goes by name, and Scripts by job type.
	Settings Content            `json:"settings"`
	Tables   map[string]Content `json:"tables,omitempty"`
	Scripts  map[string]Content `json:"scripts,omitempty"`

	// Author is who the deployer says has made the change. Nothing checks that.
	Author string `json:"author,omitzero"`
	// Account is the operating system's user and host under which the node ran.
	Account string `json:"account,omitzero"`
	// File is the configuration's, and FileTime when that was last written. A Go program has neither.
	File     string    `json:"file,omitzero"`
	FileTime time.Time `json:"fileTime,omitzero"`
}

// NodeStarted says under which version a run works. It comes before the run's first attempt, which names only the run.
type NodeStarted struct {
	Node    string `json:"node"`
	Run     string `json:"run"`
	Version int    `json:"version"`
}

func (*ConfigurationChanged) EventType() string { return "ConfigurationChanged" }
func (*NodeStarted) EventType() string          { return "NodeStarted" }

// SameAs reports whether two versions have the same contents.
func (c *ConfigurationChanged) SameAs(other *ConfigurationChanged) bool {
	return c.Settings == other.Settings && maps.Equal(c.Tables, other.Tables) && maps.Equal(c.Scripts, other.Scripts)
}

// Configuration is a recorded version.
type Configuration struct {
	*ConfigurationChanged
	Request
	Position Position
	At       time.Time
}

// Configurations is the fold of ConfigurationStream.
type Configurations struct {
	Versions []Configuration // oldest first
	Through  Position        // of the last commit
	byRun    map[string]int
	byNode   map[string]int // the version with which each started last
}

// With returns the fold of further commits. It leaves c as it is, so that readers can share that.
func (c *Configurations) With(commits ...Commit) *Configurations {
	next := &Configurations{Versions: slices.Clone(c.Versions), Through: c.Through, byRun: map[string]int{}, byNode: map[string]int{}}
	maps.Copy(next.byRun, c.byRun)
	maps.Copy(next.byNode, c.byNode)
	for _, commit := range commits {
		next.Through = commit.Position
		for _, e := range commit.Events {
			switch fact := e.Fact.(type) {
			case *ConfigurationChanged:
				next.Versions = append(next.Versions, Configuration{fact, Request{Actor: e.Actor, Reason: e.Reason}, commit.Position, commit.At})
				next.byNode[fact.Node] = fact.Version
			case *NodeStarted:
				next.byRun[fact.Run] = fact.Version
				next.byNode[fact.Node] = fact.Version
			}
		}
	}
	return next
}

// Version finds a version by its number.
func (c *Configurations) Version(number int) (Configuration, bool) {
	if number < 1 || number > len(c.Versions) {
		return Configuration{}, false
	}
	return c.Versions[number-1], true
}

// Repeats returns the latest earlier version that has a version's contents, or zero.
func (c *Configurations) Repeats(version Configuration) int {
	for _, earlier := range slices.Backward(c.Versions[:version.Version-1]) {
		if earlier.SameAs(version.ConfigurationChanged) {
			return earlier.Version
		}
	}
	return 0
}

// OfRun returns the version under which a run works, or zero if none is recorded.
func (c *Configurations) OfRun(run string) int { return c.byRun[run] }

// OfAttempt returns the version under which an attempt ran. It is zero for one of format 1,
// and for one that an agent ran by its own configuration.
func (c *Configurations) OfAttempt(started *JobStarted) int {
	if started.Run == "" {
		return started.Configuration
	}
	return c.OfRun(started.Run)
}

// Existing returns the version under which a starting node goes on, or zero if what it brings is a change.
//
// While nodes run different versions side by side, one that restarts as it was changes nothing,
// and neither does a new one that is like a live one. Any other return to earlier contents is a change.
func (c *Configurations) Existing(brought *ConfigurationChanged, liveRuns []string) int {
	same := func(number int) bool {
		version, known := c.Version(number)
		return known && version.SameAs(brought)
	}
	latest := len(c.Versions)
	last, seen := c.byNode[brought.Node]
	switch {
	case same(latest):
		return latest
	case same(last):
		return last
	case seen || !slices.ContainsFunc(liveRuns, func(run string) bool { return c.OfRun(run) == latest }):
		return 0
	}
	for _, run := range liveRuns {
		if same(c.OfRun(run)) {
			return c.OfRun(run)
		}
	}
	return 0
}
