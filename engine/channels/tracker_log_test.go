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

func TestTheLogNamesARejectedMessageAndDoesNotQuoteIt(t *testing.T) {
	var log strings.Builder
	tracker := channels.NewTracker(channels.Info{Name: "inbox"}, slog.New(slog.NewTextHandler(&log, nil)))
	tracker.Rejected(redact.Prefix("rejected/a.xml", errors.New(`the payload begins with "salary"`)))
	assert.Contains(t, log.String(), "rejected/a.xml")
	assert.NotContains(t, log.String(), "salary")
}
