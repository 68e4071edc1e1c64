package waiting

import (
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
)

// Resource is a resource's limit and its present use.
type Resource struct {
	Name                          string
	Limit, Configured             domain.Limit
	Overridden, Paused, Contended bool
	InUse, HeldByDeadNodes        int
	JobTypes                      []string
	Outage                        string
}

// Resources lists the configured resources by name. A limited caller gets those that one of their job types uses.
func (v *View) Resources(configured map[string]domain.Limit, jobTypes []string) (resources []Resource) {
	for _, name := range slices.Sorted(maps.Keys(configured)) {
		r := Resource{Name: name, Limit: configured[name], Configured: configured[name], Paused: v.Pause(domain.PausedResource, name) != nil}
		if set, overridden := v.Limits[name]; overridden {
			r.Limit, r.Overridden = set, true
		}
		for _, claim := range v.claims {
			if !slices.Contains(claim.Resources, name) {
				continue
			}
			r.InUse += claim.Held
			r.Contended = r.Contended || claim.Wanted > 0
			if !v.Alive(claim.Run) {
				r.HeldByDeadNodes += claim.Held
			}
		}
		for _, jobType := range jobTypes {
			if v.caller.Sees(jobType) && slices.Contains(v.policy(jobType).Resources, name) {
				r.JobTypes = append(r.JobTypes, jobType)
				if outage, found := v.Outage(jobType); found {
					r.Outage = outage.Text
				}
			}
		}
		if !v.caller.Limited() || len(r.JobTypes) > 0 {
			resources = append(resources, r)
		}
	}
	return resources
}
