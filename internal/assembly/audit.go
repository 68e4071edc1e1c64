package assembly

// AuditOptions is part of Options.
type AuditOptions struct{}

// AuditParts is part of System.
type AuditParts struct{}
