package config

// ResourceKeys is part of Config.
type ResourceKeys struct{}
