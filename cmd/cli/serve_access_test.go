package cli

import (
	"bufio"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"math/big"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
	"github.com/jobledger/jobledger/tests/oidctest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// writeOwnCertificate writes a self-signed certificate for loopback and its key, as an editor on Windows would.
func writeOwnCertificate(t *testing.T, files ...string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	text := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})) + string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))
	for _, file := range files {
		require.NoError(t, os.WriteFile(file, []byte("\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n")), 0o600))
	}
}

func TestANodeWithTLSOIDCMetricsAndAlertsLogsNoSecret(t *testing.T) {
	t.Parallel()
	dir, provider, alerts := t.TempDir(), oidctest.Start(t), make(chan string, 16)
	in := func(name string) string { return filepath.Join(dir, name) }
	var once sync.Once
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		once.Do(func() { panic(http.ErrAbortHandler) }) // so that there is an error to log
		body, _ := io.ReadAll(r.Body)
		alerts <- r.Header.Get("X-Key") + string(body)
	}))
	defer hook.Close()
	writeOwnCertificate(t, in("node.pem"), in("ca.pem"))
	require.NoError(t, os.WriteFile(in("jobledger.yaml"), fmt.Appendf(nil, `
lease: 10s
tls: {cert_file: node.pem, key_file: node.pem}
allow_origins: [http://localhost:5173]
auth:
  oidc: {issuer: %q, audience: jobledger, roles: {shift-lead: operator}, types_claim: types}
alerts: {url: "%s/hush-path", headers: {X-Key: hush-header}, stalled_for: 0s, every: 50ms}
job_types: {echo: {expect: {every: 1h}}}
`, provider.URL, hook.URL), 0o600))

	logs, err := os.Create(in("log"))
	require.NoError(t, err)
	defer logs.Close()
	out, stdout := io.Pipe()
	ctx, stop := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	defer serving.Wait()
	defer stop()
	database := pgtest.URL(t)
	serving.Go(func() {
		defer stdout.Close()
		a := &command.Env{Types: []processors.Type{{Name: "echo", Processor: processors.Func(apitest.Echo)}}, Stdout: stdout, Stderr: logs, Getenv: func(string) string { return "" }}
		assert.Zero(t, run(ctx, a, []string{
			"serve", "--config", in("jobledger.yaml"), "--database", database, "--data", in("data"), "--listen", "127.0.0.1:0", "--log-level", "debug", "--log-format", "json",
		}))
	})
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	url, token := strings.TrimSpace(strings.TrimPrefix(line, web.ListeningPrefix)), provider.Token(`{"roles":["shift-lead"]}`)
	env := map[string]string{"JOBLEDGER_URL": url, "JOBLEDGER_TOKEN": token}
	_, _, complaint := runOffline(t, env, "jobs")
	assert.Contains(t, complaint, "--ca-file")

	env["JOBLEDGER_CA_FILE"] = in("ca.pem")
	require.NoError(t, os.WriteFile(in("1"), []byte("hush-payload"), 0o600))
	require.NoError(t, os.WriteFile(in("2"), []byte("fail"), 0o600))
	code, _, complaint := runOffline(t, env, "submit", "echo", in("1"), in("2"), "--queue", "q")
	require.Zero(t, code, complaint)
	_, event, complaint := runOffline(t, env, "watch", "--after", "0", "--event", "JobCreated", "--limit", "1")
	assert.Contains(t, event, "oidc:ann", complaint)
	for alert := ""; !strings.Contains(alert, "the press is jammed"); {
		select {
		case alert = <-alerts:
			assert.Contains(t, alert, "hush-header")
		case <-time.After(time.Minute):
			t.Fatal("no alert has come")
		}
	}

	scrape := func(t require.TestingT, token string) (*http.Response, string) {
		client, err := web.ClientTrusting("ca_file", config.Path(in("ca.pem")))
		require.NoError(t, err)
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, url+"/metrics", nil)
		require.NoError(t, err)
		request.Header = http.Header{"Authorization": {"Bearer " + token}, "Origin": {"http://localhost:5173"}}
		response, err := client.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return response, string(body)
	}
	_, metrics := scrape(t, token) //nolint:bodyclose // scrape has
	for _, line := range []string{
		`jobs{state="FAILED",type="echo"} 1`, `jobs{state="QUEUED",type="SAP-I-01"} 0`, `queues_blocked 1`, `leader 1`, `database_up 1`,
		`job_duration_seconds_count{type="echo"} 2`, `attempts_failed_total{type="echo"} 1`, `projection_stopped{projection="jobs"} 0`,
	} {
		assert.Contains(t, metrics, "\njobledger_"+line+"\n")
	}
	rules, err := os.ReadFile("../../examples/monitoring/rules.yaml")
	require.NoError(t, err)
	for _, name := range regexp.MustCompile(`jobledger_\w+`).FindAllString(string(rules), -1) {
		assert.Regexp(t, "\n"+name+"[ {]", metrics, "the example rules use it")
	}
	limited, _ := scrape(t, provider.Token(`{"roles":"shift-lead","types":"echo"}`)) //nolint:bodyclose // scrape has
	assert.Equal(t, http.StatusForbidden, limited.StatusCode)

	writeOwnCertificate(t, in("node.pem"), in("ca.pem"))
	require.EventuallyWithT(t, func(t *assert.CollectT) { scrape(t, token) }, time.Minute, 100*time.Millisecond) //nolint:bodyclose // scrape has

	stop()
	serving.Wait()
	logged, err := os.ReadFile(in("log"))
	require.NoError(t, err)
	assert.Contains(t, string(logged), `"msg":"cannot send alerts; trying again"`)
	assert.NotContains(t, string(logged), "hush")
	assert.NotContains(t, string(logged), token[len(token)-20:])
}
