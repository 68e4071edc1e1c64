package tracing_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/tracing"
)

const parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"

func TestAnInvalidTraceparentIsIgnoredWithItsState(t *testing.T) {
	for _, text := range []string{
		"", "nonsense", strings.ToUpper(parent), parent + "-more", "ff" + parent[2:], parent + "\r\nX-Evil: 1",
		"00-00000000000000000000000000000000-b7ad6b7169203331-01", "00-0af7651916cd43dd8448eb211c80319c-0000000000000000-01",
	} {
		assert.Nil(t, tracing.Parse(text, "a=1"), text)
	}
	assert.Equal(t, &domain.Trace{Parent: parent}, tracing.Parse("01"+parent[2:]+"-more", ""), "a later version is read as far as it is known")
	assert.Equal(t, &domain.Trace{Parent: parent}, tracing.Parse(parent+"\n", "a=1\x00"), "an invalid tracestate goes alone")
}

func TestALongTracestateLosesItsLongEntriesAndThenItsLast(t *testing.T) {
	entries := []string{"long=" + strings.Repeat("x", 200)}
	for i := range 6 {
		entries = append(entries, fmt.Sprintf("k%d=%s", i, strings.Repeat("y", 97)))
	}
	assert.Equal(t, strings.Join(entries[:4], ","), tracing.Parse(parent, strings.Join(entries[:4], ",")).State, "508 bytes fit")
	assert.Equal(t, strings.Join(entries[1:6], ","), tracing.Parse(parent, strings.Join(entries, ",")).State)
}

func TestWithoutAProviderOrATraceNothingIsAllocated(t *testing.T) {
	require.False(t, tracing.HasProvider())
	background, id, header := t.Context(), uuid.New(), http.Header{}
	var recorded [2]*domain.Trace
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		ctx, send := tracing.StartSend(tracing.Extract(background, "", ""), "type")
		recorded[0] = tracing.Of(ctx)
		send.EndSend(id, 1)

		attempt := tracing.StartAttempt(tracing.Attempt{Job: id, Type: "type", Number: 1, Trace: recorded[0]})
		recorded[1] = attempt.Trace()
		batch := tracing.StartBatch("type", 2, func(int) tracing.Span { return attempt })
		tracing.Inject(attempt.Context(batch.Context(ctx)), header.Set)
		batch.EndBatch()
		attempt.EndAttempt(&domain.Ending{Error: "failed"})
	}))
	assert.Zero(t, recorded)
	assert.Empty(t, header)
}
