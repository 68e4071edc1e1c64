package intake

import (
	"context"
	"strings"
)

// ReservedPrefix begins the names that belong to Jobledger itself: the job types
// of housekeeping, and the queues and idempotency keys of schedules.
const ReservedPrefix = "jobledger."

// IsReserved reports whether a name belongs to Jobledger itself.
func IsReserved(name string) bool { return strings.HasPrefix(name, ReservedPrefix) }

type reservedPermit struct{}

// PermitReserved lets a submission use reserved names. Only the scheduler calls it.
func PermitReserved(ctx context.Context) context.Context {
	return context.WithValue(ctx, reservedPermit{}, true)
}

// MayUseReserved reports whether ctx comes from PermitReserved.
func MayUseReserved(ctx context.Context) bool { return ctx.Value(reservedPermit{}) != nil }
