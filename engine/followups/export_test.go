package followups

import "time"

// TryHeldEvery must be called before any duty runs.
func TryHeldEvery(pause time.Duration) { retryHeld = pause }
