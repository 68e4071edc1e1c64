package config

// AccessKeys is part of Config.
type AccessKeys struct{}
