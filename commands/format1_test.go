package commands_test

import (
	"context"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestAPayloadThatFormat1StoredKeepsItsReadingAndSoDoesItsCopy(t *testing.T) {
	rig := systemtest.New(t)
	texts := make(chan string, 2)
	rig.Handle("note", func(_ context.Context, job *processors.Job) error {
		text, err := job.Payload.Text()
		if err != nil {
			text = err.Error()
		}
		texts <- text
		return nil
	})
	rig.Start(app.NodeOptions{})

	id, data := uuid.Must(uuid.NewV7()), []byte("Geh\xe4use")
	created := &domain.JobCreated{Type: "note", Queues: []string{"q"}, Payload: ledger.DescribePayload("text/plain", data)}
	created.Payload.Format = 0
	_, err := rig.Client().Log.Append(t.Context(), []ledger.Entry{{
		ID: id, Stream: "queue-q", Kind: ledger.Submission, Payload: data, Events: []domain.Event{{Job: id, Actor: "sap", Fact: created}},
	}})
	require.NoError(t, err)
	rig.Await(domain.Succeeded, id)
	assert.Equal(t, "Gehäuse", <-texts)

	rig.Order((*commands.Commands).Resubmit, id)
	assert.Equal(t, "Gehäuse", <-texts)

	rig.Submit(systemtest.Job("note", string(data), "q"))
	assert.Contains(t, <-texts, "the byte 0xE4 is not UTF-8")
}
