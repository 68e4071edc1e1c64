package operate

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
)

const ClusterQuery = `{ cluster {
	orchestrator position
	nodes { name alive slots running roles capacity leaving settingsDiffer differingSettings }
	pauses { what name actor reason since } } }`

type ClusterData struct {
	Cluster struct {
		Orchestrator string
		Nodes        []nodeView
		Pauses       []struct {
			What, Name, Actor, Reason string
			Since                     time.Time
		}
	}
}

type nodeView struct {
	Name                           string
	Alive, Leaving, SettingsDiffer bool
	Slots, Running, Capacity       int
	Roles, DifferingSettings       []string
}

func (n nodeView) status() string {
	switch {
	case !n.Alive:
		return "dead"
	case n.Leaving:
		return "leaving"
	case len(n.DifferingSettings) > 0:
		return "alive, but its settings differ: " + terminal.Shorten(strings.Join(n.DifferingSettings, ", "), 2*remote.CellLimit)
	case n.SettingsDiffer:
		return "alive, but its settings differ"
	}
	return "alive"
}

func printCluster(w io.Writer, data ClusterData) error {
	fmt.Fprintf(w, "Orchestrator: %s\n\n", terminal.Line(cmp.Or(data.Cluster.Orchestrator, "none")))
	nodes := terminal.NewTable(w, "NODE", "ROLES", "SLOTS", "RUNNING", "STATUS")
	for _, n := range data.Cluster.Nodes {
		nodes.Row(n.Name, strings.ToLower(strings.Join(n.Roles, ",")), strconv.Itoa(n.Slots), fmt.Sprintf("%d/%d", n.Running, n.Capacity), n.status())
	}
	if err := nodes.Flush(); err != nil || len(data.Cluster.Pauses) == 0 {
		return err
	}
	fmt.Fprintln(w)
	pauses := terminal.NewTable(w, "PAUSED", "SINCE", "BY", "REASON")
	for _, p := range data.Cluster.Pauses {
		pauses.Row(strings.ToLower(p.What)+" "+p.Name, terminal.Time(p.Since), p.Actor, terminal.Shorten(p.Reason, remote.CellLimit))
	}
	return pauses.Flush()
}

const sealsQuery = `{ audit { publicKey formerKeys sealedThrough sealedAt restores refusals { node reason } } }`

type sealsData struct {
	Audit struct {
		SealedThrough string
		SealedAt      time.Time
		Refusals      []struct{ Node, Reason string }
	}
}

func printSeals(w io.Writer, data sealsData) error {
	if a := data.Audit; a.SealedThrough != "" {
		fmt.Fprintf(w, "The history is sealed through position %s, at %s.\n", terminal.Line(a.SealedThrough), terminal.Time(a.SealedAt))
	}
	for _, refusal := range data.Audit.Refusals {
		fmt.Fprintln(w, terminal.Line(refusal.Node+" does not seal: "+refusal.Reason))
	}
	return nil
}

// StateCount is how many jobs are in a state.
type StateCount struct {
	State domain.State
	Count int64
}

var stateList = listing[StateCount]{
	field: "stats", selection: "state count",
	header: []string{"STATE", "JOBS"},
	row:    func(s StateCount) []string { return []string{string(s.State), terminal.Count(s.Count)} },
}
