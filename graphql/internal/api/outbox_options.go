package api

// OutboxOptions is part of Options.
type OutboxOptions struct{}
