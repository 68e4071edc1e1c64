package processors

import "time"

// Acknowledge says how SAP is told what has become of its IDocs.
type Acknowledge struct {
	Type  string        // each ALEAUD document becomes a job of this type, which sends it
	Every time.Duration // how often changed statuses are gathered; 1m by default
}
