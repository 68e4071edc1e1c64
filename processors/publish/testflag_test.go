package publish_test

import (
	"testing"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/publish"
)

type payloadRecorder struct{ payloads []string }

func (r *payloadRecorder) Close() error { return nil }

func (r *payloadRecorder) Publish(_ string, messages ...*message.Message) error {
	for _, m := range messages {
		r.payloads = append(r.payloads, string(m.Payload))
	}
	return nil
}

func TestATestIDocIsNotPublished(t *testing.T) {
	const productive = "<IDOC><EDI_DC40><TEST/></EDI_DC40></IDOC>"
	var broker payloadRecorder
	p, err := publish.New(publish.Options{Publisher: &broker, Topic: "idocs"})
	require.NoError(t, err)
	for _, document := range []string{"<IDOC><EDI_DC40><TEST>X</TEST></EDI_DC40></IDOC>", productive} {
		job := &processors.Job{Payload: processors.Payload{Data: []byte(document)}}
		require.NoError(t, p.Process(t.Context(), attempt.Bind(job, new(attempt.Record))))
	}
	assert.Equal(t, []string{productive}, broker.payloads)
}
