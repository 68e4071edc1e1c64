package cli

import (
	"math"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// softMemoryLimit is the budgets for intake and for running jobs, and some to spare.
const softMemoryLimit = 1200 << 20

// limitGarbage makes the collector work harder as the process nears softMemoryLimit. Left alone, it lets
// garbage grow to the size of what is in use, which would double the budgets. A process that needs more than the limit,
// as for a very long backlog, gets an eighth more than it uses. A limit from GOMEMLIMIT or from the program is left as it is.
// It runs as long as the process does.
func limitGarbage() {
	if debug.SetMemoryLimit(-1) != math.MaxInt64 {
		return
	}
	used := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	for range time.Tick(250 * time.Millisecond) {
		metrics.Read(used)
		bytes := int64(used[0].Value.Uint64() + used[1].Value.Uint64())
		debug.SetMemoryLimit(max(softMemoryLimit, bytes+bytes/8))
	}
}
