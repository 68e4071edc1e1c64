package commands_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// refuseOne has a message refused for its type's name, and returns it.
func refuseOne(rig *systemtest.Rig, payload processors.Payload) refused.Kept {
	ctx, system := rig.T.Context(), rig.Client()
	_, err := system.Intake.Receive(ctx, systemtest.Operator, "http", []intake.Submission{{Type: "misspelt", Payload: payload}})
	require.Error(rig.T, err)
	kept, err := system.Refused.List(ctx, nil, 0, 10)
	require.NoError(rig.T, err)
	require.Len(rig.T, kept, 1)
	return kept[0]
}

func TestACorrectedPayloadReadsAsItWasSaved(t *testing.T) {
	t.Parallel()
	rig, ctx := systemtest.New(t), t.Context()
	texts := make(chan string, 1)
	rig.Options.Types = []processors.Type{{Name: "text", Attempts: 1, Processor: processors.Func(func(_ context.Context, job *processors.Job) error {
		text, err := job.Payload.Text()
		if text == "bad" {
			return errors.New("it is bad")
		}
		texts <- text
		return err
	})}}
	rig.StartCluster("a")
	const declaration = `<?xml version="1.0" encoding="ISO-8859-1"?>`
	for _, c := range []struct{ contentType, saved, want string }{
		{"text/plain; charset=ISO-8859-2", "\xa3\xf3d\xbc", "Łódź"},
		{"text/plain; charset=ISO-8859-2", "Łódź", "Łódź"},
		{"text/xml; charset=utf-8", declaration + "<a>Łódź</a>", declaration + "<a>Łódź</a>"},
		{"text/xml; charset=utf-8", declaration + "<a>K\xf6ln</a>", declaration + "<a>Köln</a>"},
	} {
		bad, corrected := processors.Payload{ContentType: c.contentType, Data: []byte("bad")}, processors.Payload{Data: []byte(c.saved)}
		id := rig.Submit(intake.Submission{Type: "text", Payload: bad})[0]
		rig.Await(domain.Failed, id)
		_, err := rig.Client().Commands.Edit(ctx, commands.Edit{Request: systemtest.Operator, Job: id, Payload: corrected})
		require.NoError(t, err)
		rig.Order((*commands.Commands).Restart, id)
		rig.Await(domain.Succeeded, id)
		assert.Equal(t, c.want, <-texts, "edited from %s", c.contentType)

		receipt, err := rig.Client().Commands.SubmitRefused(ctx,
			commands.Mending{Request: systemtest.Operator, Message: refuseOne(rig, bad).ID, Type: "text", Payload: &corrected})
		require.NoError(t, err)
		rig.Await(domain.Succeeded, receipt.Jobs[0].ID)
		assert.Equal(t, c.want, <-texts, "mended from %s", c.contentType)
	}
}

func TestTheListKeepsNoCopyOfAMessageThatIsToBeForgotten(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	rig.Options.Types = []processors.Type{{Name: "private", Retention: time.Hour, Forget: true}}
	kept := refuseOne(rig, processors.Payload{Data: []byte("a diagnosis")})
	_, err := rig.Client().Commands.SubmitRefused(t.Context(), commands.Mending{Request: systemtest.Operator, Message: kept.ID, Type: "private"})
	require.NoError(t, err)
	_, err = rig.Client().Refused.Payload(t.Context(), kept.ID)
	assert.ErrorIs(t, err, refused.ErrNotFound)
}
