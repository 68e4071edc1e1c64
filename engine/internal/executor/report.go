package executor

import (
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/internal/cluster/lease"
)

// Load says how many jobs run, and what they have reported. It is safe to call from any goroutine.
func (e *Executor) Load() (running int, progress map[uuid.UUID]lease.Progress) {
	if r := e.runner.Load(); r != nil {
		progress = r.Progress()
	}
	return int(e.running.Load()), progress
}

// Workload says why jobs wait here. It is safe to call from any goroutine.
func (e *Executor) Workload() lease.Workload {
	e.reportMu.Lock()
	defer e.reportMu.Unlock()
	workload := e.report.Workload()
	workload.BacklogError = e.backlogError
	return workload
}

// AtWork reports whether a processor has yet to return. One that was given up counts until its
// job is on record as FAILED, since that holds its queue. It is safe to call from any goroutine.
func (e *Executor) AtWork() bool {
	r := e.runner.Load()
	return r != nil && r.Unreturned() > e.writtenOff.Load()
}

// Unsettled returns the jobs whose attempts' endings may not be on record. Work must have returned.
func (e *Executor) Unsettled() []plan.Unsettled {
	if e.plan == nil {
		return nil
	}
	return e.plan.Unsettled()
}

// publish shows the loop's state to other goroutines.
func (e *Executor) publish() {
	e.running.Store(int64(e.plan.Running()))
	e.abandoned = slices.DeleteFunc(e.abandoned, func(a *plan.Attempt) bool {
		if a.Settled() {
			e.writtenOff.Add(1)
		}
		return a.Settled()
	})
	e.reportMu.Lock()
	defer e.reportMu.Unlock()
	e.plan.Report(&e.report)
	e.backlogError = e.failures.reported
}
