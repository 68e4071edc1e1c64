package assembly

// OutboxOptions is part of Options.
type OutboxOptions struct{}

// OutboxParts is part of System.
type OutboxParts struct{}
