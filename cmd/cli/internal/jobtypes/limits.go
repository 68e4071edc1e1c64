package jobtypes

import (
	"cmp"

	"github.com/jobledger/jobledger/internal/config"
	"github.com/jobledger/jobledger/processors"
)

func init() {
	adjusters = append(adjusters, func(entry config.JobType, t *processors.Type) {
		t.Concurrency, t.NodeConcurrency = cmp.Or(entry.Concurrency, t.Concurrency), cmp.Or(entry.NodeConcurrency, t.NodeConcurrency)
		if len(entry.Resources) > 0 {
			t.Resources = entry.Resources
		}
	})
}
