package jobs

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
)

func TestTheUpgradeKnowsAJobThatWasTakenBackUntilItIsRestarted(t *testing.T) {
	job := domain.Job{ID: uuid.New(), State: domain.Running, Custody: &domain.Custody{Agent: "plant"}}
	takeBack := job.TakeBack(domain.Request{}, true)
	for _, event := range []domain.Event{takeBack, {Fact: &domain.JobRestarted{}}} {
		job.Evolve(event, 1)
		version1, err := json.Marshal(domain.Job{Error: job.Error})
		require.NoError(t, err)
		detail, err := withSummary(version1, job.State, job.Summary)
		require.NoError(t, err)
		var upgraded domain.Job
		require.NoError(t, json.Unmarshal([]byte(*detail), &upgraded))
		assert.Equal(t, job.State == domain.Failed, job.Abandoned)
		assert.Equal(t, job.Abandoned, upgraded.Abandoned)
	}
}
