package config

import "time"

// Acknowledge is the key acknowledge of a job type.
type Acknowledge struct {
	Place Place
	Type  string        `key:"type"`
	Every time.Duration `key:"every" default:"1m" min:"100ms" max:"1d"`
}

func (a *Acknowledge) check(at keys) error {
	if a.Type == "" {
		return at.errorf("", "the key type is missing. It names the job type that sends the ALEAUD documents to SAP")
	}
	return nil
}
