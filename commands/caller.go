package commands

import (
	"context"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

// A caller who is limited to job types may change nothing that other types share.

func checkMayHold(ctx context.Context) error {
	return auth.PrincipalOf(ctx).RequireAllTypes("hold or release a queue, which other job types may share")
}

func checkMayLimit(ctx context.Context) error {
	return auth.PrincipalOf(ctx).RequireAllTypes("change what other job types may share")
}

func checkMayPause(ctx context.Context, s domain.Switch) error {
	if s.What == domain.PausedType {
		return auth.PrincipalOf(ctx).RequireType(s.Name)
	}
	return auth.PrincipalOf(ctx).RequireAllTypes("pause or resume what other job types may share")
}
