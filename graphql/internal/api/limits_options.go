package api

import (
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/permit"
)

// LimitOptions is the resources as they are configured, and their permits. It may be left out if there are none.
type LimitOptions struct {
	Resources map[string]domain.Limit
	Permits   permit.Store
}
