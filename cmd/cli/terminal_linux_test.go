package cli

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
)

// openTerminal returns a pseudo-terminal, and the reader of what is shown on it.
func openTerminal(t *testing.T) (terminal *os.File, screen *bufio.Reader) {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = master.Close() })
	require.NoError(t, unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(master.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = terminal.Close() })
	return terminal, bufio.NewReader(master)
}

func TestAHistoryAsCSVCannotSteerATerminal(t *testing.T) {
	node := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"data": {"queue": {"history": {"nodes": [{"type": "Paused", "reason": "a\u202eb\u009bc"}]}}}}`)
	}))
	defer node.Close()
	args := []string{"history", "q", "--format", "csv", "--url", node.URL}

	terminal, screen := openTerminal(t)
	require.Zero(t, run(t.Context(), &command.Env{Stdout: terminal, Stderr: t.Output(), Getenv: func(string) string { return "" }}, args))
	_, err := screen.ReadString('\n') // the header
	require.NoError(t, err)
	row, err := screen.ReadString('\n')
	require.NoError(t, err)
	assert.Contains(t, row, `"a\u202eb\u009bc"`)

	_, piped, _ := runOffline(t, nil, args...)
	assert.Contains(t, piped, "a\u202eb\u009bc", "a file gets the text as it is")
}
