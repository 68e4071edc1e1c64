package plan

import "github.com/jobledger/jobledger/internal/cluster/lease"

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
	r.node = lease.Workload{Suspects: w.suspects.count(), Isolating: w.suspects.isolation.blocksOthers()}
	r.types = r.types[:0]
	for _, t := range w.listed {
		load := lease.TypeLoad{Workers: t.busy, AtShare: t.waiting() > 0 && w.atShare(t), Bytes: t.bytes, WaitsForMemory: t.large.len() > 0}
		if o := &t.outage; o.closed() {
			load.Outage = lease.Outage{Since: o.since, ProbeAt: o.refused.next, Job: o.closedBy}
			if t.untried.len() > 0 {
				load.Outage.ProbeAt = sooner(o.refused.next, o.untried.next)
			}
			load.Outage.ProbeAt = later(load.Outage.ProbeAt, o.since)
		}
		if load != (lease.TypeLoad{}) {
			r.types = append(r.types, typeReport{t.jobType, load})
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
