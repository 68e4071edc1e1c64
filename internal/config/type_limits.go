package config

// TypeLimits is part of JobType.
type TypeLimits struct{}
