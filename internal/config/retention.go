package config

// Retention is part of JobType.
type Retention struct{}
