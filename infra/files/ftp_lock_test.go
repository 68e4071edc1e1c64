package files_test

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	ftpserver "goftp.io/server/v2"

	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/processors/file"
)

func TestOfTwoNodesThatFindANameFreeOnFTPOnlyOneGetsIt(t *testing.T) {
	t.Parallel()
	renaming, goOn := make(chan struct{}), make(chan struct{})
	var held atomic.Bool
	letGo := sync.OnceFunc(func() { close(goOn) })
	out := newOutbox(t, ftpServer(ftpTraits{reword: func(command string, usual []byte) []byte {
		switch {
		case command == "RNFR" && !held.Swap(true):
			close(renaming)
			<-goOn
		case command == "MKD" && held.Load():
			letGo()
		}
		return usual
	}, adjust: exclusiveFolders}))
	firstNode, ended := out.processor, make(chan error)
	go func() { ended <- firstNode.Process(t.Context(), delivery("a", "first")) }()
	<-renaming
	out.connect()
	assert.ErrorIs(t, out.send("a", "second"), file.ErrTaken)
	letGo()
	require.NoError(t, <-ended)
	assert.Equal(t, "first", out.content("a"))
	assert.Equal(t, []string{"a"}, out.names("."))
}

// exclusiveFolders has a server refuse to make a folder that exists, as real ones do.
func exclusiveFolders(settings *ftpserver.Options) { settings.Driver = exclusive{settings.Driver} }

type exclusive struct{ ftpserver.Driver }

func (e exclusive) MakeDir(ctx *ftpserver.Context, path string) error {
	if _, err := e.Stat(ctx, path); err == nil {
		return os.ErrExist
	}
	return e.Driver.MakeDir(ctx, path)
}

func TestAnFTPAccountWithoutRightsToFoldersStillDelivers(t *testing.T) {
	t.Parallel()
	for forbidden, leftBehind := range map[string]int{"MKD": 0, "RMD": 1} {
		out := newOutbox(t, ftpServer(ftpTraits{adjust: func(settings *ftpserver.Options) { delete(settings.Commands, forbidden) }}))
		for _, name := range []string{"a", "b", "c"} {
			require.NoError(t, out.send(name, name))
			assert.Equal(t, name, out.content(name))
		}
		entries, err := os.ReadDir(out.dir)
		require.NoError(t, err)
		assert.Len(t, entries, 3+leftBehind, forbidden)
	}
}

func TestAJobThatRunsAgainClearsTheLockThatItLeftOnFTP(t *testing.T) {
	t.Parallel()
	out := newOutbox(t, ftpServer(ftpTraits{}))
	lock := filepath.Join(out.dir, folder.LockOf("a"))
	out.put("a", "1")
	require.NoError(t, os.Mkdir(lock, 0o700))
	again := delivery("a", "1")
	again.Repeated = true
	require.NoError(t, out.processor.Process(t.Context(), again))
	assert.NoDirExists(t, lock)
}
