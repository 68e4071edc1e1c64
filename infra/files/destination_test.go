package files_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/files"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/file"
	"github.com/jobledger/jobledger/tests/nettest"
)

// outbox is a served folder with a file processor, whose files are named by the attribute "name".
type outbox struct {
	*inbox
	processor processors.Processor
}

func newOutbox(t testing.TB, serve server) *outbox {
	out := &outbox{inbox: newInbox(t, nil, serve)}
	out.connect()
	return out
}

// connect makes the processor anew, as another node would.
func (out *outbox) connect() {
	o := out.opts
	destination, err := files.NewDestination(files.DestinationOptions{
		URL: o.URL, Password: o.Password, PrivateKey: o.PrivateKey, HostKey: o.HostKey, CACert: o.CACert,
	})
	require.NoError(out.t, err)
	out.processor, err = file.New(file.Options{Folder: destination, Name: "{name}"})
	require.NoError(out.t, err)
}

func delivery(name, content string) *processors.Job {
	return &processors.Job{ID: uuid.New(), Fence: 50, Attributes: map[string]string{"name": name}, Payload: processors.Payload{Data: []byte(content)}}
}

func (out *outbox) send(name, content string) error {
	return out.processor.Process(out.t.Context(), delivery(name, content))
}

func verdictOf(t testing.TB, err error) *attempt.Verdict {
	t.Helper()
	verdict, ok := errors.AsType[*attempt.Verdict](err)
	require.True(t, ok, "%v", err)
	return verdict
}

func requireOutage(t testing.TB, err error) {
	t.Helper()
	verdict := verdictOf(t, err)
	require.True(t, verdict.Unavailable && !verdict.Ambiguous, "%v", err)
}

func TestEveryKindOfFolderTakesFiles(t *testing.T) {
	t.Parallel()
	for name, serve := range servers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			out := newOutbox(t, serve)
			for _, step := range []func(*testing.T, *outbox){
				filesArriveWhole, aRepeatSucceedsAndOtherBytesFail, valuesStayInTheFolder, leftoversAreCleared, oneOfManyGetsAName, aMissingFolderIsAnOutage,
			} {
				step(t, out)
				for _, name := range out.names(".") {
					require.NoError(t, os.RemoveAll(filepath.Join(out.dir, name)))
				}
			}
		})
	}
}

func filesArriveWhole(t *testing.T, out *outbox) {
	contents := map[string]string{"empty": "", "lines.csv": "a\r\nb\n\x00\xff", "large": strings.Repeat("0123456789", 50_000)}
	for name, content := range contents {
		require.NoError(t, out.send(name, content))
		assert.True(t, content == out.content(name), name)
	}
	assert.Len(t, out.names("."), len(contents))
}

func aRepeatSucceedsAndOtherBytesFail(t *testing.T, out *outbox) {
	for _, content := range []string{"first", ""} {
		name := "a" + content
		require.NoError(t, out.send(name, content))
		require.NoError(t, out.send(name, content))
		for _, other := range []string{"other", "first and more"} {
			err := out.send(name, other)
			assert.True(t, verdictOf(t, err).Permanent)
			assert.ErrorContains(t, err, name+": ")
			assert.Contains(t, redact.Summary(err), "a file with other contents has this name")
		}
		assert.Equal(t, content, out.content(name))
	}
	assert.Equal(t, []string{"a", "afirst"}, out.names("."))
}

func valuesStayInTheFolder(t *testing.T, out *outbox) {
	for value, name := range map[string]string{"../up": "%2E.%2Fup", "a\r\nDELE b": "a%0D%0ADELE b", "Größe [1]; 5%": "Größe [1]; 5%25"} {
		require.NoError(t, out.send(value, value))
		require.NoError(t, out.send(value, value))
		assert.Equal(t, value, out.content(name))
	}
	assert.Len(t, out.names("."), 3)
}

func leftoversAreCleared(t *testing.T, out *outbox) {
	job := delivery("a", "whole")
	job.Repeated = true
	temporary := func(id uuid.UUID, fence int) string { return fmt.Sprintf(".jobledger-%s-%d.tmp", id, fence) }
	successors, others := temporary(job.ID, 100), temporary(uuid.New(), 7)
	for _, name := range []string{temporary(job.ID, 7), temporary(job.ID, 9), successors, others} {
		out.put(name, "wh")
	}
	require.NoError(t, out.processor.Process(t.Context(), job))
	assert.ElementsMatch(t, []string{"a", successors, others}, out.names("."))
	assert.Equal(t, "whole", out.content("a"))
}

func oneOfManyGetsAName(t *testing.T, out *outbox) {
	var all sync.WaitGroup
	errs := make([]error, 6)
	for i := range errs {
		all.Go(func() { errs[i] = out.send("a", fmt.Sprint(i)) })
	}
	all.Wait()
	for i, err := range errs {
		if out.content("a") == fmt.Sprint(i) {
			assert.NoError(t, err)
		} else {
			assert.ErrorIs(t, err, file.ErrTaken)
		}
	}
	assert.Equal(t, []string{"a"}, out.names("."))
}

func aMissingFolderIsAnOutage(t *testing.T, out *outbox) {
	out.opts.URL = strings.TrimSuffix(out.opts.URL, "/") + "/mounted"
	out.connect()
	err := out.send("PUMP-100", "1")
	requireOutage(t, err)
	assert.Contains(t, redact.Summary(err), "/mounted: ")
	assert.NotContains(t, redact.Summary(err), "PUMP-100")
	assert.Empty(t, out.names("."))
	out.mkdir("mounted")
	require.NoError(t, out.send("PUMP-100", "1"))
	assert.Equal(t, "1", out.content("mounted/PUMP-100"))
}

func TestAServerThatIsAwayOrHangsIsWaitedFor(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"ftp", "sftp"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			out := newOutbox(t, servers[name])
			u, err := url.Parse(out.opts.URL)
			require.NoError(t, err)
			proxy := nettest.NewProxy(t, "tcp", u.Host)
			out.opts.URL = strings.Replace(out.opts.URL, u.Host, proxy.Addr(), 1)
			out.connect()

			require.NoError(t, out.send("a", "1"))
			proxy.Cut()
			require.NoError(t, out.send("b", "2"), "after the server has dropped an idle connection")

			proxy.Freeze()
			for range 6 { // more than there are connections
				ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
				require.ErrorIs(t, out.processor.Process(ctx, delivery("c", "3")), context.DeadlineExceeded)
				cancel()
			}
			proxy.Refuse()
			requireOutage(t, out.send("c", "3"))
			proxy.Restore()
			require.NoError(t, out.send("c", "3"))
			assert.Equal(t, []string{"a", "b", "c"}, out.names("."))
		})
	}
}

func TestAWrongPasswordIsAnOutage(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"ftp", "sftp"} {
		out := newOutbox(t, servers[name])
		out.opts.URL, out.opts.Password = strings.Replace(out.opts.URL, "sap@", "sap:expired-password@", 1), ""
		out.connect()
		err := out.send("a", "1")
		requireOutage(t, err)
		assert.NotContains(t, err.Error(), "expired-password")
	}
}

func TestConnectionsAreReusedAndBounded(t *testing.T) {
	t.Parallel()
	var logins atomic.Int64
	out := newOutbox(t, ftpServer(ftpTraits{reword: func(command string, reply []byte) []byte {
		if command == "PASS" {
			logins.Add(1)
		}
		return reply
	}}))
	for i := range 5 {
		require.NoError(t, out.send(fmt.Sprint("alone", i), "1"))
	}
	assert.EqualValues(t, 1, logins.Load())
	var all sync.WaitGroup
	for i := range 30 {
		all.Go(func() { assert.NoError(t, out.send(fmt.Sprint(i), "1")) })
	}
	all.Wait()
	assert.LessOrEqual(t, logins.Load(), int64(4))
	assert.Len(t, out.names("."), 35)
}

// afterUpload is an FTP server that calls a function in place of confirming its first upload.
func afterUpload(reply func() string) server {
	var done atomic.Bool
	return ftpServer(ftpTraits{reword: func(command string, usual []byte) []byte {
		if command == "STOR" && bytes.HasPrefix(usual, []byte("226")) && !done.Swap(true) {
			return []byte(reply() + "\r\n")
		}
		return usual
	}})
}

func TestAFullDiskIsAnOutageAndLeavesNothing(t *testing.T) {
	t.Parallel()
	out := newOutbox(t, afterUpload(func() string { return "452 No space left on device" }))
	requireOutage(t, out.send("a", "1"))
	assert.Empty(t, out.names("."))
	require.NoError(t, out.send("a", "1"))
}

func TestAnUploadThatTheServerCutShortGetsNoName(t *testing.T) {
	t.Parallel()
	var shared atomic.Pointer[outbox]
	out := newOutbox(t, afterUpload(func() string {
		out := shared.Load()
		assert.NoError(t, os.Truncate(filepath.Join(out.dir, out.names(".")[0]), 2))
		return "226 OK"
	}))
	shared.Store(out)
	requireOutage(t, out.send("a", "whole"))
	assert.Empty(t, out.names("."))
}

func TestAFrozenAttemptThatWakesChangesNothing(t *testing.T) {
	t.Parallel()
	frozen, thaw := make(chan struct{}), make(chan struct{})
	out := newOutbox(t, afterUpload(func() string {
		close(frozen)
		<-thaw
		return "226 OK"
	}))
	former, formerNode, ended := delivery("a", "before the edit"), out.processor, make(chan error)
	later := delivery("a", "after the edit")
	later.ID, later.Fence, later.Repeated = former.ID, former.Fence+1, true
	go func() { ended <- formerNode.Process(t.Context(), former) }()
	<-frozen
	require.Len(t, out.names("."), 1)
	assert.Regexp(t, `^\.`, out.names(".")[0])

	out.connect()
	require.NoError(t, out.processor.Process(t.Context(), later))
	close(thaw)
	require.Error(t, <-ended)
	assert.Equal(t, []string{"a"}, out.names("."))
	assert.Equal(t, "after the edit", out.content("a"))
}

func TestAFileThatComesDuringTheUploadIsNotReplaced(t *testing.T) {
	t.Parallel()
	var shared atomic.Pointer[outbox]
	out := newOutbox(t, afterUpload(func() string {
		shared.Load().put("a", "theirs")
		return "226 OK"
	}))
	shared.Store(out)
	assert.ErrorIs(t, out.send("a", "ours"), file.ErrTaken)
	assert.Equal(t, []string{"a"}, out.names("."))
	assert.Equal(t, "theirs", out.content("a"))
}

func TestAFileThatCannotBeComparedUsesAnAttempt(t *testing.T) {
	t.Parallel()
	out := newOutbox(t, servers["ftp"])
	out.put("locked", "1")
	err := out.send("locked", "1")
	assert.ErrorContains(t, err, "cannot be read to compare it")
	assert.NotErrorAs(t, err, new(*attempt.Verdict))
}
