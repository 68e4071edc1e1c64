package config

import "time"

// Retention is how long a job type's finished jobs stay in the database, and where they go then.
type Retention struct {
	Keep    time.Duration `key:"retention" min:"1ms"`
	Archive *bool         `key:"archive"` // nil where the key is absent
}
