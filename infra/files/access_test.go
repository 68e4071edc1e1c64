package files_test

import (
	"crypto/ed25519"
	"encoding/pem"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"github.com/jobledger/jobledger/infra/files"
	"github.com/jobledger/jobledger/tests/nettest"
)

func TestAServerThatCannotBeTrustedOrReachedIsReportedAndLeftAlone(t *testing.T) {
	t.Parallel()
	system := openSystem(t)
	for _, c := range []struct {
		kind, cause string
		spoil       func(*files.Options)
	}{
		{"sftp", "not the one on record", func(o *files.Options) { o.HostKey = "SHA256:" + strings.Repeat("A", 43) }},
		{"sftp", "unable to authenticate", func(o *files.Options) { o.Password = "wrong" }},
		{"ftp", "log in", func(o *files.Options) { o.Password = "wrong" }},
		{"ftps", "certificate", func(o *files.Options) { o.CACert = "" }},
		{"folder", "list the folder", func(o *files.Options) { o.URL += "/missing" }},
	} {
		in := newInbox(t, system, servers[c.kind])
		in.put("a", "1")
		c.spoil(&in.opts)
		stop := in.start(nil)
		in.awaitFailure(c.cause)
		stop()
		assert.Equal(t, []string{"a"}, in.names("."))
	}
}

func TestSFTPWorksByKnownHostsAndALockedKey(t *testing.T) {
	t.Parallel()
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	user, err := ssh.NewPublicKey(public)
	require.NoError(t, err)
	locked, err := ssh.MarshalPrivateKeyWithPassphrase(private, "", []byte("phrase"))
	require.NoError(t, err)
	in := newInbox(t, openSystem(t), func(t testing.TB, dir string) files.Options {
		opts, host := sftpServer(t, dir, user)
		u, err := url.Parse(opts.URL)
		require.NoError(t, err)
		opts = files.Options{URL: opts.URL, Password: "phrase", PrivateKey: filepath.Join(t.TempDir(), "key"), KnownHosts: filepath.Join(t.TempDir(), "hosts")}
		require.NoError(t, os.WriteFile(opts.PrivateKey, pem.EncodeToMemory(locked), 0o600))
		require.NoError(t, os.WriteFile(opts.KnownHosts, []byte(knownhosts.Line([]string{u.Host}, host)+"\r\n"), 0o600))
		return opts
	})
	in.put("a", "1")
	in.start(nil)
	in.awaitOnly("done")
	assert.Equal(t, []string{"a=1"}, in.jobs())
}

func TestAPollerComesBackWithItsServerAndStopsWhenThatHangs(t *testing.T) {
	t.Parallel()
	system := openSystem(t)
	for _, kind := range []string{"ftp", "sftp"} {
		in := newInbox(t, system, servers[kind])
		u, err := url.Parse(in.opts.URL)
		require.NoError(t, err)
		proxy := nettest.NewProxy(t, "tcp", u.Host)
		u.Host = proxy.Addr()
		in.opts.URL = u.String()
		stop := in.start(nil)
		in.awaitRounds(1)
		proxy.Refuse()
		in.awaitFailure("connect")
		in.put("a", "1")
		proxy.Restore()
		in.awaitOnly("done")
		assert.Equal(t, []string{"a=1"}, in.jobs())
		proxy.Freeze()
		stop()
	}
}

func TestAMistakeInTheOptionsIsNamedWithoutTheURL(t *testing.T) {
	for cause, opts := range map[string]files.Options{
		"three slashes":         {URL: "file://srv/inbox"},
		"its full path":         {URL: "file:inbox"},
		"%2F":                   {URL: "ftp://me:secret/1@host/"},
		"%3F":                   {URL: "ftp://me:secret@host/in?x"},
		"names no user":         {URL: "sftp://host/in"},
		"host_key or known_":    {URL: "sftp://me:secret@host/in"},
		"neither a public key":  {URL: "sftp://me:secret@host/in", HostKey: "yes"},
		"such as *.xml":         {URL: "ftp://host", Pattern: "[a"},
		"never taken":           {URL: "ftp://host", Pattern: `.*\.xml`},
		"fits only markers":     {URL: "ftp://host", Pattern: "*.OK", Marker: ".ok"},
		"the ending of a name":  {URL: "ftp://host", Marker: "*.ok"},
		"file, ftp, ftps or sf": {URL: "smb://host/share"},
	} {
		_, err := files.New(opts)
		require.ErrorContains(t, err, cause)
		assert.NotContains(t, err.Error(), "secret")
	}
}
