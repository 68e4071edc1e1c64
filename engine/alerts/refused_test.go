package alerts_test

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestRefusedMessagesAreAnnouncedBySenderAndWithoutTheirContents(t *testing.T) {
	t.Parallel()
	w := watch(systemtest.New(t), 0)
	w.start("a")
	store := w.Client().Refused
	require.NoError(t, store.Keep(t.Context(),
		refused.Message{Type: "salary", Sender: "source:inbox", Key: "1", Reason: "salary 90000 is no number"},
		refused.Message{Type: "salary", Sender: "source:inbox", Key: "2", Reason: "salary 80000 is no number"}))
	alert := w.expect("firing source:inbox")[0]
	assert.Equal(t, `["messages_refused",2]`, gjson.Get(alert, "[kind,waiting]").Raw)
	assert.Contains(t, gjson.Get(alert, "text").Str, "were refused")
	assert.NotContains(t, alert, "salary")

	kept, err := store.List(t.Context(), nil, 0, 2)
	require.NoError(t, err)
	require.NoError(t, store.MarkSubmitted(t.Context(), kept[0].ID))
	w.expect("firing source:inbox")
	_, err = store.Discard(t.Context(), nil, []uuid.UUID{kept[1].ID})
	require.NoError(t, err)
	w.expect("firing source:inbox", "resolved source:inbox")
}
