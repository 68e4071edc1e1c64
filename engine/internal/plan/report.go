package plan

import "github.com/jobledger/jobledger/internal/lease"

// Report is a plan's workload in a form that can be written anew after every step, without allocating.
type Report struct {
	node  lease.Workload // but for its types
	types []typeReport
}

type typeReport struct {
	name string
	load lease.TypeLoad
}

// Report overwrites a report with the present state.
func (p *Plan) Report(r *Report) {
	w := &p.workers
	r.node = lease.Workload{Suspects: w.quiet.count(), Isolating: w.quiet.hushed()}
	r.types = r.types[:0]
	for _, g := range w.turns {
		load := lease.TypeLoad{Workers: g.busy}
		if g.misses > 0 {
			load.Outage = lease.Outage{Since: g.closedAt, ProbeAt: g.probeAt, Job: g.closedBy}
		}
		if load != (lease.TypeLoad{}) {
			r.types = append(r.types, typeReport{g.jobType, load})
		}
	}
}

// Workload returns a copy of the report, to be published with the lease.
func (r *Report) Workload() lease.Workload {
	workload := r.node
	if len(r.types) > 0 {
		workload.Types = make(map[string]lease.TypeLoad, len(r.types))
	}
	for _, t := range r.types {
		workload.Types[t.name] = t.load
	}
	return workload
}

func (q *quiet) count() int {
	if q.running != nil {
		return q.waiting.len() + 1
	}
	return q.waiting.len()
}
