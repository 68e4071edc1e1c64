package config

// SourceKeys is part of Config.
type SourceKeys struct{}
