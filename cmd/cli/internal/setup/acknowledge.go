package setup

import (
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/engine/aleaud"
	"github.com/jobledger/jobledger/processors"
)

// checkAcknowledge finds what app.Check would, with the line.
func checkAcknowledge(cfg *config.Config, types []processors.Type) error {
	for _, t := range types {
		key := cfg.JobTypes[t.Name].Acknowledge
		if err := aleaud.Check(t, types); err != nil && key != nil {
			return key.Place.Errorf("job_types.%s.acknowledge: %w", t.Name, err)
		}
	}
	return nil
}
