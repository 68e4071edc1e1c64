package config

// Publish is part of JobType.
type Publish struct{}
