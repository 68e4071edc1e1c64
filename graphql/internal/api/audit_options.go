package api

import "github.com/jobledger/jobledger/internal/audit"

// AuditOptions is part of Options.
type AuditOptions struct {
	Sealer *audit.Sealer // without one, nothing can be signed through this API
}
