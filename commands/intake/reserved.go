// Package reserved keeps the names that belong to Jobledger itself: the job types
// of housekeeping, and the queues and idempotency keys of schedules.
package reserved

import (
	"context"
	"strings"
)

// Prefix begins every reserved name.
const Prefix = "jobledger."

// Is reports whether a name is reserved.
func Is(name string) bool { return strings.HasPrefix(name, Prefix) }

type permit struct{}

// Permit lets a submission use reserved names. No program outside this module can call it.
func Permit(ctx context.Context) context.Context { return context.WithValue(ctx, permit{}, true) }

// Permitted reports whether ctx comes from Permit.
func Permitted(ctx context.Context) bool { return ctx.Value(permit{}) != nil }
