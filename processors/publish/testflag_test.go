package publish_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/publish"
)

func TestATestIDocIsNotPublished(t *testing.T) {
	const productive = "<IDOC><EDI_DC40><TEST/></EDI_DC40></IDOC>"
	var broker messageRecorder
	p, err := publish.New(publish.Options{Publisher: &broker, Topic: "idocs"})
	require.NoError(t, err)
	for _, document := range []string{"<IDOC><EDI_DC40><TEST>X</TEST></EDI_DC40></IDOC>", productive} {
		job := &processors.Job{Payload: processors.Payload{Data: []byte(document)}}
		require.NoError(t, p.Process(t.Context(), attempt.Bind(job, new(attempt.Record))))
	}
	require.Len(t, broker.messages, 1)
	assert.Equal(t, productive, string(broker.messages[0].Payload))
}
