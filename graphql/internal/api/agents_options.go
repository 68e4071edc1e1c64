package api

// AgentOptions is part of Options.
type AgentOptions struct{}
