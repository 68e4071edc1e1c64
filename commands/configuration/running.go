package configuration

import (
	"context"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/lease"
)

// RunningType is a job type as the latest of the versions in use has it.
type RunningType struct {
	JobType
	Name    string
	Version int
}

// Running returns the job types of this node and the live ones, by name, as far as a caller sees them.
func (s *Store) Running(ctx context.Context, leases []lease.Lease, caller auth.Principal) (types []RunningType, _ error) {
	history, err := s.History(ctx)
	if err != nil {
		return nil, err
	}
	inUse := map[int]bool{}
	if own := s.own.Load(); own != nil {
		inUse[int(own.version.Load())] = true
	}
	for _, l := range leases {
		if l.Alive {
			inUse[history.OfRun(l.Run)] = true
		}
	}
	byName := map[string]RunningType{}
	for _, version := range history.Versions {
		if !inUse[version.Version] {
			continue
		}
		document, err := s.Document(ctx, version)
		if err != nil {
			return nil, err
		}
		for name, t := range document.JobTypes {
			if caller.Sees(name) {
				byName[name] = RunningType{t.seenBy(caller), name, version.Version}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		types = append(types, byName[name])
	}
	return types, nil
}

func (t JobType) seenBy(caller auth.Principal) JobType {
	t.Then = slices.DeleteFunc(t.Then, func(r Route) bool { return !caller.Sees(r.Type) })
	if !caller.Sees(t.Acknowledge) {
		t.Acknowledge = ""
	}
	return t
}
