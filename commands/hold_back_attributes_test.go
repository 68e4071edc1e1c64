package commands_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestAWaitingJobWhoseQueueIsUnchangedHoldsNothingBackThoughItWouldNowBeRefused(t *testing.T) {
	t.Parallel()
	r := (&ruled{Rig: systemtest.New(t)}).prefix("same:")
	old := r.StartCluster("old")[0]
	r.Await(domain.Failed, r.Submit(part("pump bad"))...)
	old.Stop()
	r.prefix("same:").Options.Types[1].Attributes = func(p processors.Payload) (map[string]string, error) {
		if strings.HasSuffix(string(p.Data), "bad") {
			return nil, errors.New("its layout is not known")
		}
		return map[string]string{}, nil
	}
	port := r.Open().Intake
	_, err := port.Submit(t.Context(), systemtest.Operator, []intake.Submission{part("valve 1")})
	assert.NoError(t, err)
	_, err = port.Submit(t.Context(), systemtest.Operator, []intake.Submission{part("valve bad")})
	assert.ErrorContains(t, err, "its layout is not known")
}
