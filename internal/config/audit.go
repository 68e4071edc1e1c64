package config

// AuditKeys is part of Config.
type AuditKeys struct{}
