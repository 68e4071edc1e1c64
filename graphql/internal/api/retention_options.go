package api

// RetentionOptions is part of Options.
type RetentionOptions struct{}
