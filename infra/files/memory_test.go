package files_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
)

func TestAFileHoldsRoomInTheBudgetForIntakeUntilItIsAJob(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), localFolder)
	in.opts.MaxBytes = 4 << 20
	wholeShare := func() error {
		room := in.system.Intake.Memory().SourceBody("source:inbox", time.Millisecond)
		defer room.Release()
		return room.Reserve(t.Context(), 1<<40)
	}
	in.put("large", strings.Repeat("x", 2<<20))
	stop := in.start(func(_ context.Context, _ []intake.Submission, submit func() error) error {
		assert.ErrorIs(t, wholeShare(), intake.ErrNoRoom)
		return submit()
	})
	in.awaitOnly("done")
	stop()
	require.Len(t, in.jobs(), 1)
	assert.NoError(t, wholeShare())
}
