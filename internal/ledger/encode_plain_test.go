package ledger

import (
	"reflect"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
)

func TestTheQuickEncodingIsTheOrdinaryOne(t *testing.T) {
	const odd = "a \"b\" \\ <é> \u2028\t泵"
	var events []domain.Event
	for _, fact := range []domain.Fact{
		&domain.JobCreated{Type: odd, Queues: []string{odd}, Payload: DescribePayload(odd, []byte("x"))},
		&domain.JobQueued{}, &domain.JobDispatched{Node: odd, Epoch: 7},
		&domain.JobStarted{Attempt: 2, Node: odd, Run: "r", Epoch: 1 << 63}, &domain.JobSucceeded{Attempt: 2},
		&domain.JobSucceeded{Attempt: 1, FollowUps: &domain.FollowUps{First: uuid.New(), Count: 3, List: domain.Content{Type: odd, In: domain.InEvent, Text: odd}}},
		&domain.JobCreated{
			Type: odd, Queues: []string{odd}, Payload: DescribePayload(odd, nil), Parent: uuid.New(), Origin: uuid.New(), Depth: 2,
			ParentType: odd, ParentQueue: odd, Priority: domain.HighPriority,
			Attributes: map[string]string{odd: odd, "b": "", "B": "1", "\uff21": "2", "\U0001f600": "3", `"`: "4", "#": "5"},
		},
	} {
		events = append(events, domain.Event{Job: uuid.New(), Actor: odd, Fact: fact})
	}
	events[0].Reason = odd
	quick, ok := encodePlain(events)
	require.True(t, ok)
	ordinary, err := encodeAny(events)
	require.NoError(t, err)
	assert.Equal(t, string(ordinary), string(quick))

	decoded, ok := decodePlain(quick)
	require.True(t, ok)
	assert.Equal(t, events, decoded)

	// A field that is added to one of these has to be thought of there.
	for kind, fields := range map[reflect.Type]int{
		reflect.TypeFor[domain.JobCreated](): 23, reflect.TypeFor[domain.Content](): 6,
		reflect.TypeFor[domain.FollowUps](): 3, reflect.TypeFor[domain.JobQueued](): 0, reflect.TypeFor[domain.JobDispatched](): 2,
	} {
		assert.Equal(t, fields, kind.NumField(), kind.Name())
	}
	for _, fact := range []domain.Fact{&domain.JobStarted{Alone: true}, &domain.JobSucceeded{Log: &domain.Content{}}, &domain.JobDispatched{Node: "\xff"}} {
		_, ok := encodePlain([]domain.Event{{Job: uuid.New(), Fact: fact}})
		assert.False(t, ok, "%+v", fact)
	}
}
