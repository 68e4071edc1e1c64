// Package lease is the port by which nodes prove that they live and elect an orchestrator.
//
// A lease belongs to one run of a process and is judged by the database's clock.
// A run that was once found dead stays dead.
package lease

import (
	"context"
	"net/url"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// Role is a part that a node may play.
type Role string

// The roles. By default a node has all of them.
const (
	Orchestrator Role = "orchestrator"
	Executor     Role = "executor"
	API          Role = "api"
)

// Holder is what a run says about itself with each renewal.
type Holder struct {
	Run      string   `json:"run"`
	Node     string   `json:"node"`
	Roles    []Role   `json:"roles"`
	Types    []string `json:"types"`    // the job types that it knows
	Settings string   `json:"settings"` // a digest of the settings that all nodes should share
	Capacity int      `json:"capacity"` // how many jobs it may run at once
	Running  int      `json:"running"`
	Leaving  bool     `json:"leaving"`
	// Resources is the names of those that it is configured with.
	Resources []string `json:"resources,omitempty"`
	// Progress is what its running jobs have reported.
	Progress map[uuid.UUID]Progress `json:"progress,omitempty"`
	Workload Workload               `json:"workload,omitzero"`
}

// Has reports whether the holder may play a role.
func (h *Holder) Has(role Role) bool { return slices.Contains(h.Roles, role) }

// Progress is how far a running job has come.
type Progress struct {
	Done  int64 `json:"done"`
	Total int64 `json:"total"` // zero if unknown
}

// Lease is a holder as the database sees it.
type Lease struct {
	Holder
	Alive     bool
	StartedAt time.Time
	RenewedAt time.Time
}

// View is the leases at one moment.
type View struct {
	Now    time.Time
	Leader string // the orchestrator's run, if there is one
	Term   uint64 // rises with each election
	// Head is that of the log if that lies beside the leases, and otherwise zero.
	Head domain.Position
	// Leases holds the live runs, and for a day the last run of each node that died.
	Leases []Lease
}

// Alive reports whether a run holds its lease.
func (v *View) Alive(run string) bool {
	return slices.ContainsFunc(v.Leases, func(l Lease) bool { return l.Run == run && l.Alive })
}

// Store keeps the leases.
type Store interface {
	// Renew takes or renews a lease, finds expired ones dead, and elects the holder
	// if no live orchestrator leads. After a time in which nobody renewed, as in a
	// database outage, every run first gets one more lease. First says that the run
	// has never held one; otherwise a run that is not known is dead.
	Renew(ctx context.Context, holder Holder, length time.Duration, first bool) (View, error)
	// Release ends a run's lease.
	Release(ctx context.Context, run string) error
	// View reads the leases and changes nothing.
	View(ctx context.Context) (View, error)
}

// TagSQL is the statement that marks a transaction as a run's, so that it is
// ended when the run is found dead. Every transaction that a node keeps open
// across round trips, and that others may wait for, should begin with it.
func TagSQL(run string) string { return "SET LOCAL application_name = '" + Tag(run) + "'" }

// Tag is the application name of a run's transactions.
func Tag(run string) string { return "jobledger run " + url.PathEscape(run) }
