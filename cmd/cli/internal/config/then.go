package config

// FollowUp is one entry of a job type's then.
type FollowUp struct {
	Type string     `key:"type"`
	When Expression `key:"when"`
	Send string     `key:"send" oneof:"payload output" default:"payload"`

	// These are for the errors of checks that need all job types.
	Key                  string // such as job_types.sap.then
	TypePlace, SendPlace Place
}

func (f *FollowUp) check(at keys) error {
	if f.Type == "" {
		return at.errorf("type", "each entry needs the job type of its follow-up, as in {type: to-warehouse}")
	}
	f.Key = at.path
	f.TypePlace.Line = at.lines["type"]
	f.SendPlace.Line = at.lines["send"]
	return nil
}

// Route is the keys of the route processor.
type Route struct {
	Unmatched string `key:"unmatched" oneof:"fail ignore" default:"fail"`
}
