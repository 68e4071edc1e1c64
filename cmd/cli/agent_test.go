package cli

import (
	"bufio"
	"context"
	"crypto/x509"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
)

func TestAnAgentTakesSubmissionsOverTLS(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	writeOwnCertificate(t, in("agent.pem"))
	require.NoError(t, os.WriteFile(in("agent.yaml"), []byte("tls: {cert_file: agent.pem, key_file: agent.pem}\nagent: {tokens: {sap: hush}}"), 0o600))
	require.NoError(t, os.WriteFile(in("idoc.xml"), sampleidoc.Material("M1", 1), 0o600))
	node := httptest.NewServer(http.NotFoundHandler())
	defer node.Close()

	out, stdout := io.Pipe()
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() {
		defer stdout.Close()
		a := &command.Env{Stdout: stdout, Stderr: t.Output(), Getenv: func(string) string { return "" }}
		assert.Zero(t, run(ctx, a, []string{
			"agent", "--url", node.URL, "--name", "plant-7", "--data", in("data"), "--config", in("agent.yaml"), "--listen", "127.0.0.1:0",
		}))
	})
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	url := strings.TrimSpace(strings.TrimPrefix(line, web.ListeningPrefix))
	require.Regexp(t, "^https://", url)
	code, _, complaint := runOffline(t, nil, "submit", "SAP-I-01", in("idoc.xml"), "--url", url, "--token", "hush", "--ca-file", in("agent.pem"))
	assert.Zero(t, code, complaint)
}

func TestAnAgentTrustsItsCAFileBesideTheSystemsAuthorities(t *testing.T) {
	file := filepath.Join(t.TempDir(), "ca.pem")
	writeOwnCertificate(t, file)
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	want, err := x509.SystemCertPool()
	require.NoError(t, err)
	require.True(t, want.AppendCertsFromPEM([]byte(strings.TrimPrefix(string(text), "\uFEFF"))))
	transport, err := web.TransportTrusting(file)
	require.NoError(t, err)
	assert.True(t, want.Equal(transport.TLSClientConfig.RootCAs))
}

func TestAnOpenPortIsRefusedWithAdviceThatFitsTheCommand(t *testing.T) {
	node := httptest.NewServer(http.NotFoundHandler())
	defer node.Close()
	for advice, args := range map[string][]string{
		"serve without --no-auth": {"serve", "--no-auth"},
		"run 'jobledger serve'":   {"demo"},
		"under agent.tokens":      {"agent", "--url", node.URL, "--name", "plant-7", "--data", t.TempDir()},
	} {
		code, _, stderr := runOffline(t, nil, append(args, "--listen", "0.0.0.0:0")...)
		assert.Equal(t, command.ExitMisuse, code, stderr)
		assert.Contains(t, stderr, advice)
		assert.Equal(t, args[0] == "serve", strings.Contains(stderr, "--no-auth"), stderr)
	}
}
