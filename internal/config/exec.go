package config

// Exec is part of JobType.
type Exec struct{}
