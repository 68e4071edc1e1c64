package cli

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// runOffline runs a command that must end before it reaches a node or a database.
func runOffline(t *testing.T, env map[string]string, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	a := &command.Env{Stdin: strings.NewReader(""), Stdout: &out, Stderr: &errs, Getenv: func(name string) string { return env[name] }}
	return run(t.Context(), a, args), out.String(), errs.String()
}

func TestMisuseExitsWithTwoAndSaysWhy(t *testing.T) {
	// If a check breaks, the command must not reach a developer's node at the default address.
	node := httptest.NewServer(http.NotFoundHandler())
	defer node.Close()
	env := map[string]string{"JOBLEDGER_URL": node.URL}
	for line, cause := range map[string]string{
		"stauts":                                 "status",
		"status --nope":                          "unknown flag",
		"status extra":                           `"extra"`,
		"status --url postgres://me:secret@db":   "must look like",
		"token":                                  "create, list, revoke",
		"token make":                             `no command "make"`,
		"token create ann":                       "role",
		"token create ann --role boss":           "The roles are",
		"token create ann --role admin --types=": "--types is empty",
		"submit SAP-I-01":                        "needs FILE...",
		"submit SAP-I-01 - -":                    "only once",
		"submit SAP-I-01 - --run-at tomorrow":    "write a time as",
		"jobs --state broken":                    "the states are",
		"job 1 --payload --log":                  "none of the others",
		"history q --format pdf":                 `no format "pdf"`,
		"restart":                                "needs job ids, or a filter",
		"restart 1 --state failed":               "not both",
		"archive 1":                              "needs --reason",
		"archive --state failed --queue=":        "it is empty",
		"jobs --outcome open --outcome failed":   "takes one value",
		"cancel --queue a --queue b":             "takes one value",
		"hold":                                   "hold needs QUEUE",
		"release a b":                            `did not expect the argument "b"`,
		"pause":                                  "name one of",
		"pause queue":                            "takes one name",
		"pause executor node-1":                  "--node node-1",
		"projections rebuild":                    "--all",
		"serve --no-auth --listen 0.0.0.0:0":     "without authentication",
		"serve --no-auth --listen :0":            "without authentication",
		"serve --listen 8080":                    "a host and a port",
		"serve --roles cook":                     "orchestrator",
		"serve --log-format xml":                 "text, json",
		"demo --jobs 0":                          "from 1 to",
		"demo --listen 0.0.0.0:0":                "without authentication",
	} {
		code, stdout, stderr := runOffline(t, env, strings.Fields(line)...)
		assert.Equal(t, command.ExitMisuse, code, line)
		assert.Empty(t, stdout, line)
		assert.Contains(t, stderr, cause, line)
		assert.NotContains(t, stderr, "secret", line)
	}
}

func TestABadVariableIsNamed(t *testing.T) {
	code, _, stderr := runOffline(t, map[string]string{"JOBLEDGER_NO_AUTH": "perhaps"}, "serve")
	assert.Equal(t, command.ExitMisuse, code)
	assert.Contains(t, stderr, "JOBLEDGER_NO_AUTH")
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		require.NotEmpty(t, cmd.Example, cmd.CommandPath())
		for line := range strings.Lines(cmd.Example) {
			_, example, _ := strings.Cut(line, "jobledger ")
			named, args, err := commandTree(&command.Env{}).Find(strings.Fields(example))
			require.NoError(t, err, line)
			assert.True(t, named.HasParent(), line)
			assert.NoError(t, named.ParseFlags(args), line)
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(commandTree(&command.Env{}))
}

func TestConfigCheckNamesTheFaultyLine(t *testing.T) {
	file := filepath.Join(t.TempDir(), "jobledger.yaml")
	require.NoError(t, os.WriteFile(file, []byte("lease: 3s\nconcurency: 2\n"), 0o600))
	code, _, stderr := runOffline(t, nil, "config", "check", "--config", file)
	assert.Equal(t, command.ExitFailure, code)
	assert.Regexp(t, `jobledger.yaml\D+2.*concurency`, stderr)

	require.NoError(t, os.WriteFile(file, []byte("lease: 3s\n"), 0o600))
	code, stdout, _ := runOffline(t, nil, "config", "check", file)
	assert.Zero(t, code)
	assert.Contains(t, stdout, "SAP-I-01")
}

func TestConfigCheckRefusesWhatServeWould(t *testing.T) {
	const exec = "processor: exec, command: [cat]"
	file := filepath.Join(t.TempDir(), "jobledger.yaml")
	for _, c := range []struct{ yaml, cause string }{
		{"resources: {mes: {concurrency: 1}}\njob_types: {x: {" + exec + ", agent: a, resources: [mes]}}", "line 2: job_types.x: .* runs on an agent"},
		{"job_types: {jobledger.x: {" + exec + "}}", "line 1: job_types.jobledger.x: .* is kept for"},
		{"job_types: {" + export.TypeName + ": {" + exec + "}}", "two job types"},
		{"allow_origins: [foo]", `line 1: allow_origins: "foo" is not an origin`},
		{"max_payload: 2B\njob_types: {x: {" + exec + "}}\nschedules: {s: {cron: '0 0 * * *', type: x, payload: abc}}", "max_payload is 2"},
		{"tls: {cert_file: none.pem, key_file: none.pem}", "read the TLS certificate"},
		{"auth: {oidc: {issuer: 'https://login.invalid', audience: a, ca_file: none.pem}}", "auth.oidc.ca_file"},
		{"auth: {oidc: {issuer: 'https://login.invalid', audience: a, console: {token: access}}}", "a client_id is needed"},
		{"auth: {oidc: {issuer: 'https://login.invalid', audience: a, console: {client_id: c, token: id}}}", `the audience must be "c"`},
		{"auth: {oidc: {issuer: 'https://login.invalid', audience: a, console: {client_id: c, parameters: {nonce: n}}}}", "sets the parameter nonce itself"},
		{"auth: {oidc: {issuer: 'https://login.invalid', audience: a, console: {client_id: c, token_origin: 'https://*.invalid'}}}", "not an https origin"},
		{"alerts: {url: 'https://hook.invalid', ca_file: none.pem}", "alerts.ca_file"},
		{"audit: {publish: 'file://host/folder'}", "audit.publish"},
		{"audit: {key_file: jobledger.yaml}", "audit.key_file"},
		{"ledger: nonsense", "esdb://"},
		{"sources: {in: {url: 'ftp://127.0.0.1/in', type: SAP-I-01, pattern: '*.txt'}}", "line 1: sources.in: .* complete: renamed"},
	} {
		require.NoError(t, os.WriteFile(file, []byte(c.yaml), 0o600))
		code, _, stderr := runOffline(t, nil, "config", "check", file)
		assert.Equal(t, command.ExitFailure, code, c.yaml)
		assert.Regexp(t, c.cause, stderr)
	}
}

func TestCommandsThatOnlyLookMakeNoFolder(t *testing.T) {
	r := newAuditRig(t, "housekeeping: {storage: 'file://DIR/cold'}\naudit: {publish: 'file://DIR/checkpoints'}")
	r.useDatabase(pgtest.URL(t))
	r.ok("config", "check")
	assert.Contains(t, r.fails("audit", "verify"), "holds no ledger")
	assert.NoDirExists(t, r.path("cold"))
	assert.NoDirExists(t, r.path("checkpoints"))
	r.ok("migrate")
	assert.DirExists(t, r.path("cold"))
}
