package api

// LimitOptions is part of Options.
type LimitOptions struct{}
