package assembly

// AgentOptions is part of Options.
type AgentOptions struct{}

// AgentParts is part of System.
type AgentParts struct{}
