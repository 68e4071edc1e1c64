package domain_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/jobledger/jobledger/domain"
)

func TestOperatorsVerbs(t *testing.T) {
	restart, archive, cancel := (*Job).Restart, (*Job).Archive, (*Job).Cancel
	for name, test := range map[string]struct {
		given         State
		when          func(*Job, Request) (Event, error)
		then, refusal string
	}{
		"restart a failed job":      {Failed, restart, "a Restarted", ""},
		"restart a retrying job":    {Retrying, restart, "a Restarted", ""},
		"restart a blacklisted job": {Blacklisted, restart, "a Restarted", ""},
		"restart a running job":     {Running, restart, "", "is RUNNING; only FAILED"},
		"restart a finished job":    {Succeeded, restart, "", "is SUCCEEDED; only FAILED"},
		"archive a failed job":      {Failed, archive, "a Archived", ""},
		"archive a waiting job":     {Queued, archive, "a ArchiveRequested", ""},
		"archive a running job":     {Running, archive, "a ArchiveRequested", ""},
		"archive a finished job":    {Archived, archive, "", "only unfinished jobs"},
		"cancel a running job":      {Running, cancel, "a CancelRequested", ""},
		"cancel a job that is idle": {Queued, cancel, "", "only RUNNING jobs"},
	} {
		t.Run(name, func(t *testing.T) {
			event, err := test.when(&Job{ID: a, State: test.given}, ops)
			if test.refusal != "" {
				require.ErrorContains(t, err, test.refusal)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, test.then, story([]Event{event}))
			assert.Equal(t, ops, Request{Actor: event.Actor, Reason: event.Reason})
		})
	}
}

func TestNamesAreChecked(t *testing.T) {
	for name, cause := range map[string]string{
		"":                       "is empty",
		"a\x00b":                 "U+0000 at byte 2",
		"line\n":                 "U+000A at byte 5",
		"a\xed\xa0\x80":          "not valid UTF-8 at byte 2",
		strings.Repeat("é", 257): "has 514 bytes; the limit is 512",
	} {
		assert.ErrorContains(t, CheckName("queue name", name), cause)
	}
	for _, name := range []string{"PUMP 7/B", "泵", "\uFFFD", strings.Repeat("x", 512)} {
		assert.NoError(t, CheckName("queue name", name))
	}
}

func TestAnyTextCanBeStored(t *testing.T) {
	assert.Equal(t, "a\uFFFDb\uFFFD\n", CleanText("a\x00b\xff\n"))
	long := CleanText(strings.Repeat("泵", 1_000_000))
	assert.True(t, utf8.ValidString(long))
	assert.InDelta(t, MaxTextBytes-2, len(long), 2)
}

func TestQueuesKeepTheirSlots(t *testing.T) {
	// FNV-1a of "a" is e40c292c, and of "foobar" bf9cf968.
	assert.Equal(t, Slot(0xe4^0x0c^0x29^0x2c), QueueSlot("a"))
	assert.Equal(t, Slot(0xbf^0x9c^0xf9^0x68), StreamSlot(QueueStream("foobar")))
	assert.Equal(t, EverySlot, StreamSlot(UnitStream(a)))
}
