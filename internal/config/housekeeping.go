package config

// HousekeepingKeys is part of Config.
type HousekeepingKeys struct{}
