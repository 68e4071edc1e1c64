package commands

import (
	"context"

	"github.com/jobledger/jobledger/commands/intake"
)

// checkReserved refuses Jobledger's own names to everybody else. What is their kind, such as "queue".
func checkReserved(ctx context.Context, what string, names ...string) error {
	for _, name := range names {
		if intake.IsReserved(name) && !intake.MayUseReserved(ctx) {
			return refuse(Invalid, "the %s %.100q begins with %q, which is kept for Jobledger's own housekeeping and schedules", what, name, intake.ReservedPrefix)
		}
	}
	return nil
}
