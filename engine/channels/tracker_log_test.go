package channels_test

import (
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/redact"
)

func TestTheLogNamesAChannelsErrorAndDoesNotQuoteIt(t *testing.T) {
	for name, report := range map[string]func(*channels.Tracker, error){
		"failing": (*channels.Tracker).Failing, "rejected": (*channels.Tracker).Rejected, "waiting": (*channels.Tracker).Waiting,
	} {
		var log strings.Builder
		tracker := channels.NewTracker(channels.Info{Name: "inbox"}, slog.New(slog.NewTextHandler(&log, nil)))
		report(tracker, redact.Prefix("submit a.xml", errors.New(`the payload begins with "salary"`)))
		assert.Contains(t, log.String(), "submit a.xml", name)
		assert.NotContains(t, log.String(), "salary", name)
		assert.Contains(t, tracker.Snapshot().LastError, "salary", name)
	}
}
