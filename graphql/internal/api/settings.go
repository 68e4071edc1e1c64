package api

import (
	"context"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/settings"
)

// differingSettings names none to a caller who is limited to job types, since the names hold those of other types.
func (s *system) differingSettings(ctx context.Context, n node, _ exec.None) ([]string, error) {
	if !n.SettingsDiffer || auth.PrincipalOf(ctx).Limited() {
		return nil, nil
	}
	return settings.Differences(ctx, s.Pool, n.Settings, n.usualSettings)
}
