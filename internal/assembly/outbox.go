package assembly

import "context"

// OutboxOptions is part of Options.
type OutboxOptions struct {
	// OnOpen is told of the system before anything runs, for job types that read it.
	OnOpen []func(*System)
}

// OutboxParts is part of System.
type OutboxParts struct{}

var _ = add(feature{open: func(_ context.Context, s *System) error {
	for _, tell := range s.opts.OnOpen {
		tell(s)
	}
	return nil
}})
