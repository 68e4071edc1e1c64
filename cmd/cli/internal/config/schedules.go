package config

import (
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/schedules/cron"
)

// Schedule is one entry of schedules.
type Schedule struct {
	Place       Place
	Cron        string `key:"cron"`
	Zone        Zone   `key:"zone"`
	Type        string `key:"type"`
	Payload     string `key:"payload"`
	ContentType string `key:"content_type"`
	Queue       string `key:"queue"`

	Priority domain.Priority `key:"priority"`
}

func (s *Schedule) check(at keys) error {
	for _, key := range []string{"cron", "type"} {
		if !at.has(key) {
			return at.errorf("", "the key %s is missing", key)
		}
	}
	if _, err := cron.Parse(s.Cron, string(s.Zone)); err != nil {
		return at.errorf("cron", "%w", err)
	}
	return nil
}

// Zone is the IANA name of a time zone. Empty means UTC.
type Zone string

// UnmarshalText checks the name.
func (z *Zone) UnmarshalText(text []byte) error {
	*z = Zone(text)
	_, err := cron.Zone(string(text))
	return err
}
