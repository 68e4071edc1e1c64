package channels

import (
	"time"

	"github.com/jobledger/jobledger/domain"
)

// Snapshot is a channel as an agent reports it. It has ages in place of times, since only the database's clock counts.
type Snapshot struct {
	Name         string         `json:"name"`
	Kind         string         `json:"kind"`
	Address      string         `json:"address,omitzero"`
	JobType      string         `json:"jobType,omitzero"`
	Health       Health         `json:"health"`
	LastError    string         `json:"lastError,omitzero"`
	ErrorSummary string         `json:"errorSummary,omitzero"`
	ErrorAge     *time.Duration `json:"errorAgeNs,omitzero"`
	ActivityAge  *time.Duration `json:"activityAgeNs,omitzero"`
}

// Snapshot returns the channel as it is, without the secrets in its address.
func (t *Tracker) Snapshot() Snapshot {
	now := t.current()
	return Snapshot{
		Name: t.info.Name, Kind: t.info.Kind, Address: Shown(t.info.Address), JobType: t.info.JobType, Health: now.Health,
		LastError: now.LastError, ErrorSummary: now.ErrorSummary, ErrorAge: age(now.LastErrorAt), ActivityAge: age(now.LastActivityAt),
	}
}

func age(at time.Time) *time.Duration {
	if at.IsZero() {
		return nil
	}
	return new(time.Since(at))
}

// Clean makes a snapshot that came over the network fit to be stored and shown.
func (s *Snapshot) Clean() {
	for _, text := range []*string{&s.Name, &s.Kind, &s.Address, &s.JobType, &s.LastError, &s.ErrorSummary} {
		*text = domain.CleanText(*text)
	}
	if s.Health != Starting && s.Health != Healthy && s.Health != Failing {
		s.Health = Unknown
	}
}

// Status returns the channel of a snapshot that was taken at a time.
func (s *Snapshot) Status(node string, takenAt time.Time) Status {
	at := func(age *time.Duration) time.Time {
		if age == nil {
			return time.Time{}
		}
		return takenAt.Add(-*age)
	}
	return Status{
		Info{Name: s.Name, Kind: s.Kind, Node: node, Address: s.Address, JobType: s.JobType},
		State{
			Health: s.Health, LastError: s.LastError, ErrorSummary: s.ErrorSummary,
			LastErrorAt: at(s.ErrorAge), LastActivityAt: at(s.ActivityAge),
		},
	}
}
