package jobtypes

import (
	"cmp"

	"github.com/jobledger/jobledger/internal/config"
	"github.com/jobledger/jobledger/processors"
)

func init() { adjusters = append(adjusters, adjustRetention) }

func adjustRetention(entry config.JobType, t *processors.Type) {
	t.Retention = cmp.Or(entry.Keep, t.Retention)
	if entry.Archive != nil {
		t.Forget = !*entry.Archive
	}
}
