package files_test

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"io"
	"io/fs"
	"maps"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pkg/sftp"
	"github.com/stretchr/testify/require"
	ftpserver "goftp.io/server/v2"
	"goftp.io/server/v2/driver/file"
	"golang.org/x/crypto/ssh"

	"github.com/jobledger/jobledger/infra/files"
	"github.com/jobledger/jobledger/tests/certtest"
)

const password = "p@ss/w0rd"

// A server serves a local folder, and returns the options that reach it.
type server func(t testing.TB, dir string) files.Options

var servers = map[string]server{
	"folder":           localFolder,
	"ftp":              ftpServer(ftpTraits{}),
	"ftp without MLSD": ftpServer(ftpTraits{withoutMLSD: true}),
	"ftps":             ftpServer(ftpTraits{secure: true}),
	"sftp":             func(t testing.TB, dir string) files.Options { opts, _ := sftpServer(t, dir, nil); return opts },
}

func localFolder(_ testing.TB, dir string) files.Options {
	return files.Options{URL: "file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}
}

func listen(t testing.TB) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener
}

// announced has the server list a command among its features.
type announced struct{ ftpserver.Command }

func (announced) IsExtend() bool { return true }

// guarded lets nobody read the file named locked.
type guarded struct{ ftpserver.Driver }

func (g guarded) GetFile(ctx *ftpserver.Context, path string, offset int64) (int64, io.ReadCloser, error) {
	if strings.HasSuffix(path, "/locked") {
		return 0, nil, fs.ErrPermission
	}
	return g.Driver.GetFile(ctx, path, offset)
}

// ftpTraits is how a server differs from the plain one.
type ftpTraits struct {
	secure, withoutMLSD bool
	adjust              func(*ftpserver.Options)
	reword              func(command string, reply []byte) []byte
}

func ftpServer(traits ftpTraits) server {
	return func(t testing.TB, dir string) files.Options {
		driver, err := file.NewDriver(filepath.Dir(dir))
		require.NoError(t, err)
		listener, commands := listen(t), maps.Clone(ftpserver.DefaultCommands())
		if traits.withoutMLSD {
			delete(commands, "MLST")
			delete(commands, "MLSD")
			commands["MDTM"] = announced{commands["MDTM"]}
		}
		settings := &ftpserver.Options{
			Driver: guarded{driver}, Commands: commands, Hostname: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, Logger: new(ftpserver.DiscardLogger),
			Auth: &ftpserver.SimpleAuth{Name: "sap", Password: password}, Perm: ftpserver.NewSimplePerm("sap", "sap"),
		}
		opts := files.Options{URL: "ftp://sap@" + listener.Addr().String() + "/" + filepath.Base(dir), Password: password}
		if traits.secure {
			pair := certtest.New(t, "server")
			settings.TLS, settings.ExplicitFTPS, settings.TLSConfig = true, true, &tls.Config{Certificates: []tls.Certificate{pair.Certificate}}
			opts.URL, opts.CACert = "ftps"+strings.TrimPrefix(opts.URL, "ftp"), pair.CertFile
		}
		if traits.adjust != nil {
			traits.adjust(settings)
		}
		if traits.reword != nil {
			listener = rewording{listener, traits.reword}
		}
		s, err := ftpserver.NewServer(settings)
		require.NoError(t, err)
		if traits.secure {
			// Only ListenAndServe sets TLS up, and it does so before it finds that the port is ours already.
			require.Error(t, s.ListenAndServe())
		}
		go func() { _ = s.Serve(listener) }()
		return opts
	}
}

// sftpServer has two host keys. The options name the second by its fingerprint.
func sftpServer(t testing.TB, dir string, user ssh.PublicKey) (files.Options, ssh.PublicKey) {
	config := &ssh.ServerConfig{
		PasswordCallback: func(_ ssh.ConnMetadata, given []byte) (*ssh.Permissions, error) {
			return nil, map[bool]error{false: errors.New("wrong")}[string(given) == password]
		},
		PublicKeyCallback: func(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			return nil, map[bool]error{false: errors.New("wrong")}[user != nil && slices.Equal(key.Marshal(), user.Marshal())]
		},
	}
	_, first, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	second, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	var signer ssh.Signer
	for _, key := range []any{first, second} {
		signer, err = ssh.NewSignerFromKey(key)
		require.NoError(t, err)
		config.AddHostKey(signer)
	}
	listener := listen(t)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go serveSFTP(conn, config)
		}
	}()
	return files.Options{
		URL: "sftp://sap@" + listener.Addr().String() + filepath.ToSlash(dir), Password: password, HostKey: ssh.FingerprintSHA256(signer.PublicKey()),
	}, signer.PublicKey()
}

func serveSFTP(conn net.Conn, config *ssh.ServerConfig) {
	defer conn.Close()
	_, channels, requests, err := ssh.NewServerConn(conn, config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for offered := range channels {
		channel, requests, err := offered.Accept()
		if err != nil {
			return
		}
		go func() {
			for request := range requests {
				_ = request.Reply(request.Type == "subsystem", nil)
			}
		}()
		if s, err := sftp.NewServer(channel); err == nil {
			_ = s.Serve()
		}
	}
}
