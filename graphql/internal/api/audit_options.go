package api

// AuditOptions is part of Options.
type AuditOptions struct{}
