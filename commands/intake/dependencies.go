package intake

import (
	"context"
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

// Dependencies is what commands stand on. Whoever needs them on a narrower one changes a copy.
type Dependencies struct {
	Log         ledger.Log
	Blobs       ledger.Blobs
	Catalog     Catalog
	Reads       *query.Reads // which also finds payloads in cold storage
	MaxPayload  int64        // in bytes
	Refused     Keeper       // may be nil
	Memory      *Memory      // nil where submissions are only checked
	Leases      lease.Store
	Resources   map[string]domain.Limit // as they are configured here
	RefusedList refused.Store           // from which an operator submits
	Guard       *RuleGuard              // nil where nothing is written
	Keys        *Keys                   // nil where nothing is written

	// These are nil where submissions are only checked.
	Configurations *configuration.Store
	Judge          Judge                                              // nil unless the process serves
	Rebuild        func(ctx context.Context, projection string) error // stores the request for one
}

// CheckSize refuses a payload that is over MaxPayload.
func (d *Dependencies) CheckSize(bytes int64) error {
	if bytes > d.MaxPayload {
		return fmt.Errorf("the payload has %d bytes; max_payload is %d", bytes, d.MaxPayload)
	}
	return nil
}

// Types is the job types that this process knows.
type Types interface {
	// Type returns a job type.
	Type(name string) (processors.Type, bool)
	// Names lists those that can be submitted.
	Names() []string
}

// Catalog knows the job types, here and on other nodes.
type Catalog interface {
	Types
	// Elsewhere reports whether a live node knows the type.
	Elsewhere(ctx context.Context, name string) (bool, error)
}

// Keeper keeps messages that could not become jobs.
type Keeper interface {
	Keep(ctx context.Context, messages ...refused.Message) error
}

// UnknownType is the error for a name that is none of the types.
func UnknownType(types Types, name string) error {
	return fmt.Errorf("there is no job type %.100q. The job types are: %s", name, strings.Join(types.Names(), ", "))
}
