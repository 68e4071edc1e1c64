package jq

import (
	"testing"
	"time"
)

// SetTimeLimit keeps a test from depending on the machine's speed. The test must not run beside others.
func SetTimeLimit(t *testing.T, limit time.Duration) {
	timeLimit = limit
	t.Cleanup(func() { timeLimit = maxTime })
}
