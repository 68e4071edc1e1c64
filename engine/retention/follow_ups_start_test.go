package retention_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// stuckStager cannot complete what it has staged.
type stuckStager struct {
	ledger.Log
	age time.Duration
}

func (s *stuckStager) CompleteStaged(_ context.Context, age time.Duration) error {
	s.age = age
	return assert.AnError
}

func TestFollowUpsWaitForStagedCallsWhoseKeysMayExpire(t *testing.T) {
	t.Parallel()
	log := new(stuckStager)
	_, err := retention.Backlog{History: &history.History{Log: log}}.FollowUps(t.Context())
	assert.ErrorIs(t, err, assert.AnError)
	assert.Less(t, log.age, ledger.KeyLifetime)
}
