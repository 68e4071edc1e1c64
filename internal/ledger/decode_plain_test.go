package ledger

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
)

func uneventful(t testing.TB, text string) []byte {
	content := domain.Content{Type: text, Size: 12, SHA256: "ab", In: domain.InEvent, Text: text}
	var events []domain.Event
	for _, fact := range []domain.Fact{
		&domain.JobCreated{Type: text, Queues: []string{text}, Payload: DescribePayload("", nil)},
		&domain.JobCreated{
			Type: "t", Queues: []string{"q"}, Payload: content, Key: text, Packet: &content, Source: text,
			Attributes: map[string]string{"a": text, text: "b"}, MoreValues: map[string][]string{"a": {text}, text: {"c", text, ""}},
		},
		&domain.JobQueued{}, &domain.JobDispatched{Node: text, Epoch: 7}, &domain.JobStarted{Attempt: 2, Node: text, Run: "r", Epoch: 1 << 63},
		&domain.JobSucceeded{Attempt: 2}, &domain.JobSucceeded{Attempt: 10, Result: &content, Log: &content},
	} {
		events = append(events, domain.Event{Job: uuid.New(), Actor: text, Reason: text, Fact: fact})
	}
	records, err := EncodeEvents(events)
	require.NoError(t, err)
	return records
}

var oddTexts = []string{"", "plain", "a \"b\" \\ <é> \u2028\t泵\x00", `ends in \`, `\\"`}

func sameOrRefused(t *testing.T, records []byte) (read bool) {
	quick, read := decodePlain(records)
	if read {
		ordinary, err := decodeAny(records)
		require.NoError(t, err, "%q", records)
		require.Equal(t, ordinary, quick, "%q", records)
	}
	return read
}

func TestTheQuickDecodingIsTheOrdinaryOne(t *testing.T) {
	for _, text := range oddTexts {
		records := uneventful(t, text)
		require.True(t, sameOrRefused(t, records), "%s", records)
		for cut := range records {
			require.False(t, sameOrRefused(t, records[:cut]))
		}
	}
}

func FuzzTheQuickDecoding(f *testing.F) {
	for _, text := range oddTexts {
		f.Add(uneventful(f, text))
	}
	f.Fuzz(func(t *testing.T, records []byte) { sameOrRefused(t, records) })
}
