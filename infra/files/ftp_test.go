package files_test

import (
	"bytes"
	"crypto/tls"
	"errors"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	ftpserver "goftp.io/server/v2"
)

// rewording has a server give other replies, as another make would.
type rewording struct {
	net.Listener
	reword func(command string, reply []byte) []byte
}

func (r rewording) Accept() (net.Conn, error) {
	conn, err := r.Listener.Accept()
	return &rewordedConn{Conn: conn, reword: r.reword}, err
}

type rewordedConn struct {
	net.Conn
	reword  func(command string, reply []byte) []byte
	command string
}

func (c *rewordedConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	c.command, _, _ = strings.Cut(strings.TrimSpace(string(buffer[:n])), " ")
	return n, err
}

func (c *rewordedConn) Write(reply []byte) (int, error) {
	_, err := c.Conn.Write(c.reword(c.command, reply))
	return len(reply), err
}

func TestAListingThatTheServerCutsShortTakesNothing(t *testing.T) {
	t.Parallel()
	var raised atomic.Bool
	in := newInbox(t, openSystem(t), ftpServer(ftpTraits{reword: func(command string, reply []byte) []byte {
		if command == "MLSD" && bytes.HasPrefix(reply, []byte("226")) && !raised.Load() {
			return []byte("226-Options: -a -l\r\n226 Output truncated to 10000 matches\r\n")
		}
		return reply
	}}))
	in.put("a", "1")
	in.start(nil)
	in.awaitFailure("LimitRecursion")
	assert.Empty(t, in.jobs())
	raised.Store(true)
	in.awaitOnly("done")
}

func TestA501ForAMissingFileIsUnderstood(t *testing.T) {
	t.Parallel()
	var reworded atomic.Bool
	in := newInbox(t, openSystem(t), ftpServer(ftpTraits{reword: func(command string, reply []byte) []byte {
		if command == "MLST" && reply[0] >= '4' {
			reworded.Store(true)
			return []byte("501 Not a valid pathname.\r\n")
		}
		return reply
	}}))
	in.put("a", "1")
	in.start(nil)
	in.awaitOnly("done")
	assert.True(t, reworded.Load())
	assert.Equal(t, []string{"a=1"}, in.jobs())
}

func TestFilesWhoseLinesInAListingCannotBeParsedAreTaken(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), ftpServer(ftpTraits{withoutMLSD: true, adjust: func(settings *ftpserver.Options) {
		settings.Perm = ftpserver.NewSimplePerm("sap", "Domain Users")
	}}))
	in.put("b c", "1")
	in.put("a", "2")
	in.start(nil)
	in.awaitOnly("done")
	assert.Equal(t, []string{"b c=1", "a=2"}, in.jobs())
}

func TestAServerThatInsistsOnASessionThatItGivesNoTicketForGetsTheRemedy(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), ftpServer(ftpTraits{secure: true, adjust: func(settings *ftpserver.Options) {
		control := settings.TLSConfig
		control.MaxVersion, control.SessionTicketsDisabled = tls.VersionTLS12, true
		data := control.Clone()
		data.VerifyConnection = func(tls.ConnectionState) error { return errors.New("the session was not reused") }
		control.GetConfigForClient = func(hello *tls.ClientHelloInfo) (*tls.Config, error) {
			if hello.Conn.LocalAddr().(*net.TCPAddr).Port == settings.Port {
				return control, nil
			}
			return data, nil
		}
	}}))
	in.put("a", "1")
	in.start(nil)
	in.awaitFailure("TLS 1.3")
}
