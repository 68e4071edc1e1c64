package config

// AgentKeys is part of Config.
type AgentKeys struct{}
