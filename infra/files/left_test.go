package files_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
)

func TestMarkersAndPatternsFitInAnyCase(t *testing.T) {
	eachServer(t, func(t *testing.T, in *inbox) {
		in.opts.Marker, in.opts.Pattern = ".ok", "[!x]*.{xml, txt}"
		for _, name := range []string{"MAT1.XML", "MAT1.XML.OK", "Mat2.txt", "mat2.TXT.ok", "c.xml", "c.ok"} {
			in.put(name, "<a/>")
		}
		in.start(nil)
		in.awaitOnly("done", "c.xml", "c.ok")
		assert.Equal(t, []string{"MAT1.XML=<a/>", "Mat2.txt=<a/>"}, in.jobs())
		in.awaitWaiting("c.xml waits for its marker c.xml.ok")
	})
}

func TestEveryNameThatIsLeftAloneIsMentionedOnce(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), localFolder)
	in.opts.Pattern, in.opts.Marker, in.longHold = "*.xml", ".ok", 100*time.Millisecond
	in.put("Thumbs.db", "")
	in.start(nil)
	for name, why := range map[string]string{
		"a.txt": "its name does not fit", "b.xml.part": "its name is a hidden or temporary", ".c.xml": "its name is a hidden", "d.ok": "it is a marker",
	} {
		in.put(name, "")
		in.awaitWaiting(name + " is left alone: " + why)
	}
	require.NoError(t, os.Mkdir(filepath.Join(in.dir, "e.xml"), 0o700))
	in.awaitWaiting("e.xml is left alone: subfolders are not read")
	in.waiting.Store("")
	in.awaitRounds(10)
	assert.Empty(t, in.waiting.Load())
}

func TestFilesOfOneSecondGoByTheirCounters(t *testing.T) {
	eachServer(t, func(t *testing.T, in *inbox) {
		for _, name := range []string{"mat_10", "mat_9", "mat_100"} {
			in.clock.Store(0)
			in.put(name, "x")
		}
		in.start(nil)
		in.awaitOnly("done")
		assert.Equal(t, []string{"mat_9=x", "mat_10=x", "mat_100=x"}, in.jobs())
	})
}

func TestFilesWaitInOrderWhileTheirTypeIsHeldBack(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), localFolder)
	var released atomic.Bool
	in.put("b", "1")
	in.put("a", "2")
	in.start(func(_ context.Context, _ []intake.Submission, submit func() error) error {
		if !released.Load() {
			return &commands.Error{Code: commands.Unavailable, Err: errors.New("new work is held back")}
		}
		return submit()
	})
	in.awaitFailure("held back")
	assert.Equal(t, []string{"a", "b"}, in.names("."))
	released.Store(true)
	in.awaitOnly("done")
	assert.Equal(t, []string{"b=1", "a=2"}, in.jobs())
}

func TestARejectedFileIsAmongTheRefusedMessagesOnce(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), servers["sftp"])
	in.opts.MaxBytes = 10
	in.put("a", "bad")
	in.put("big", "01234567890")
	in.start(nil)
	in.awaitOnly("rejected")
	// As after a death between the entry and the move.
	require.NoError(t, os.Rename(filepath.Join(in.dir, "rejected", "a"), filepath.Join(in.dir, "a")))
	in.awaitOnly("rejected")
	kept, err := in.system.Refused.List(t.Context(), nil, 0, 10)
	require.NoError(t, err)
	require.Len(t, kept, 2)
	assert.Equal(t, "this is no note", kept[0].Reason)
	assert.EqualValues(t, len("bad"), kept[0].Size)
	assert.Equal(t, "source:inbox", kept[0].Sender)
	assert.True(t, kept[1].Unread)
	assert.Regexp(t, `^sftp://127\.0\.0\.1:\d+/.*/rejected/big$`, kept[1].Original)
}
