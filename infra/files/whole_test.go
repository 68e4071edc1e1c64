package files_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/files"
)

func TestAnUploadThatPausesInsideItsXMLOrJSONIsTakenWholeAndInOrder(t *testing.T) {
	eachServer(t, func(t *testing.T, in *inbox) {
		in.opts.Settle = 0
		in.put("b.xml", "<order><quantity>1")
		in.put("a.json", `{"quantity": 1`)
		in.put("c.xml", "<order/>")
		in.start(nil)
		in.awaitWaiting("b.xml is not complete XML")
		in.awaitRounds(3)
		assert.Empty(t, in.jobs())
		in.add("b.xml", "000</quantity></order>")
		in.awaitWaiting("a.json is not complete JSON")
		in.add("a.json", "000}")
		in.awaitOnly("done")
		assert.Equal(t, []string{"b.xml=<order><quantity>1000</quantity></order>", `a.json={"quantity": 1000}`, "c.xml=<order/>"}, in.jobs())
	})
}

func TestASourceIsNotHealthyWhileItsFilesWaitBehindAStalledUpload(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), localFolder)
	in.opts.Settle, in.stallAfter = 0, 50*time.Millisecond
	in.put("a.xml", "<order><quantity>1")
	in.put("b.xml", "<order/>")
	in.start(nil)
	in.awaitFailure("a.xml is not complete XML, and all later files wait")
	in.add("a.xml", "000</quantity></order>")
	in.awaitOnly("done")
	assert.Len(t, in.jobs(), 2)
}

func TestAFileWithoutAnEndWaitsOnAServerUntilTheSourceVouches(t *testing.T) {
	eachServer(t, func(t *testing.T, in *inbox) {
		if strings.HasPrefix(in.opts.URL, "file:") {
			return
		}
		in.opts.Settle = 0
		in.put("a.csv", "4711;1")
		in.put("b.xml", "<b/>")
		stop := in.start(nil)
		in.awaitFailure("a.csv and all later files wait")
		stop()
		assert.Contains(t, in.failure.Load(), "complete: renamed")
		assert.Empty(t, in.jobs())
		in.opts.Renamed = true
		in.start(nil)
		in.awaitOnly("done")
		assert.Equal(t, []string{"a.csv=4711;1", "b.xml=<b/>"}, in.jobs())
	})
}

func TestALocalFileWaitsForItsWriterToCloseIt(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "windows" {
		t.Skip("this system does not tell who writes a file")
	}
	t.Parallel()
	in := newInbox(t, openSystem(t), localFolder)
	in.opts.Settle = 0
	upload, err := os.Create(filepath.Join(in.dir, "a.csv"))
	require.NoError(t, err)
	_, err = upload.WriteString("4711;1")
	require.NoError(t, err)
	stop := in.start(nil)
	in.awaitWaiting("a program has a.csv open for writing")
	stop()
	in.stallAfter = 50 * time.Millisecond
	in.start(nil)
	in.awaitFailure("a program has a.csv open for writing")
	_, err = upload.WriteString("000")
	require.NoError(t, err)
	require.NoError(t, upload.Close())
	in.awaitOnly("done")
	assert.Equal(t, []string{"a.csv=4711;1000"}, in.jobs())
}

func TestAnUploadThatNeverEndsIsRejected(t *testing.T) {
	t.Parallel()
	system := openSystem(t)
	for _, renamed := range []bool{false, true} {
		in := newInbox(t, system, servers["sftp"])
		in.opts.Settle, in.opts.Renamed = 0, renamed
		if !renamed {
			in.longHold = 200 * time.Millisecond
		}
		in.put("a.xml", "<a>1")
		in.put("b.xml", "<b/>")
		in.start(nil)
		in.awaitOnly("done", "rejected")
		assert.Equal(t, []string{"b.xml=<b/>"}, in.jobs())
		assert.Contains(t, in.content("rejected/a.xml.reason.txt"), "its XML breaks off after 4 bytes")
	}
}

func TestACheckFindsASourceThatCouldTakeNoFile(t *testing.T) {
	const server = "ftp://host/in"
	for _, c := range []struct {
		opts  files.Options
		stuck bool
	}{
		{files.Options{URL: server, Pattern: "*.csv"}, true},
		{files.Options{URL: server, Pattern: "*.{CSV,txt}"}, true},
		{files.Options{URL: server, ContentType: "text/plain; charset=windows-1252"}, true},
		{files.Options{URL: server}, false},
		{files.Options{URL: server, Pattern: "*.idoc"}, false},
		{files.Options{URL: server, Pattern: "*.{csv,xml}"}, false},
		{files.Options{URL: server, Pattern: "*.txt", ContentType: "application/json"}, false},
		{files.Options{URL: server, Pattern: "*.csv", Marker: ".ok"}, false},
		{files.Options{URL: server, Pattern: "*.csv", Renamed: true}, false},
		{files.Options{URL: server, Pattern: "*.csv", Settle: time.Minute}, false},
	} {
		source, err := files.New(c.opts)
		require.NoError(t, err)
		if c.stuck {
			assert.ErrorContains(t, source.Check(), "complete: renamed", "%+v", c.opts)
		} else {
			assert.NoError(t, source.Check(), "%+v", c.opts)
		}
	}
}
