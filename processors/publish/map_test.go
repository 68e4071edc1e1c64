package publish_test

import (
	"testing"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/jq"
	"github.com/jobledger/jobledger/processors/publish"
)

type messageRecorder struct{ messages []*message.Message }

func (r *messageRecorder) Close() error { return nil }

func (r *messageRecorder) Publish(_ string, messages ...*message.Message) error {
	r.messages = append(r.messages, messages...)
	return nil
}

func TestAMapMakesTheMessageAndOneThatFailsPublishesNothing(t *testing.T) {
	expression, err := jq.Compile(`{id: (xpath("//ID")[0] | tonumber)}`, jq.Options{})
	require.NoError(t, err)
	var broker messageRecorder
	p, err := publish.New(publish.Options{Publisher: &broker, Topic: "orders", Map: expression.Mapping(nil)})
	require.NoError(t, err)
	process := func(document string) error {
		job := &processors.Job{Payload: processors.Payload{ContentType: "text/xml", Data: []byte(document)}}
		return p.Process(t.Context(), attempt.Bind(job, new(attempt.Record)))
	}

	require.NoError(t, process("<ID>7</ID>"))
	require.ErrorContains(t, process("<ID>seven</ID>"), `"seven"`)
	require.Len(t, broker.messages, 1)
	assert.Equal(t, `{"id":7}`, string(broker.messages[0].Payload))
	assert.Equal(t, "application/json", broker.messages[0].Metadata.Get("Content-Type"))
}
