package lease

import (
	"time"

	"github.com/google/uuid"
)

// Workload is what only an executor knows about why its jobs wait. That of an idle executor is zero.
type Workload struct {
	// Types has the job types that hold workers, wait for memory, or are closed by an outage.
	// So it is never longer than Holder.Types.
	Types map[string]TypeLoad `json:"types,omitempty"`
	// Suspects is how many jobs that ran on a node which died are running again here, or wait to.
	Suspects int `json:"suspects,omitzero"`
	// Isolating says that no other job may start, so that a suspect can run alone.
	Isolating bool `json:"isolating,omitzero"`
	// BacklogError is why the executor cannot read its backlog. It starts nothing
	// meanwhile, and its slots go to the executors that can.
	BacklogError string `json:"backlogError,omitzero"`
}

// TypeLoad is how one job type fares on one executor.
type TypeLoad struct {
	Workers int `json:"workers,omitzero"` // that it holds
	// AtShare says that jobs of the type wait although workers are free, since those are kept for other types.
	AtShare bool `json:"atShare,omitzero"`
	// Bytes is what its running jobs count for in the node's budget of memory.
	Bytes int64 `json:"bytes,omitzero"`
	// WaitsForMemory says that large jobs of the type wait for others to end.
	WaitsForMemory bool   `json:"waitsForMemory,omitzero"`
	Outage         Outage `json:"outage,omitzero"`
}

// Outage says that a job type is closed on an executor, since the system behind it is unavailable.
// The zero Outage says that the type is open.
type Outage struct {
	Since   time.Time `json:"since"`
	ProbeAt time.Time `json:"probeAt"` // in the past while a probe is under way, or no job is there to go
	Job     uuid.UUID `json:"job"`     // the last that found the system unavailable; its error is the cause
}
