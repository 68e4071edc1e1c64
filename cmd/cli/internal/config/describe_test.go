package config

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/cluster/settings"
)

// Every secret in it has the word hush.
const withSecrets = `
database: postgres://ann:hush@db/jobs
agent: {tokens: {sap: hush}}
alerts: {url: "https://ntfy.example.com/hush", headers: {X-Key: " ${DESCRIBED} "}}
audit: {publish: "https://hush@notary.example.com/hush"}
housekeeping: {storage: "s3://id:hush@bucket/cold?session=hush"}
brokers: {main: {url: "amqp://ann:hush@mq/plant"}}
sources:
  in: {url: "sftp://ann:hush@files/in", type: to-mes, password: hush, known_hosts: "${DESCRIBED}/hosts"}
schedules: {daily: {cron: "0 0 * * *", type: to-mes, payload: "key ${DESCRIBED}"}}
tables: {units: {EA: piece, KEY: "${DESCRIBED}"}}
job_types:
  sap:
    processor: route
    then: [{type: to-mes}, {type: report, when: '.a == "${DESCRIBED}"'}]
  to-mes:
    processor: http
    url: "https://hush:hush@mes.example.com/hooks/0123456789-hush-0123/{id};s=hush?token=hush&id={id}&hush=="
    headers: {Authorization: Bearer hush, Cookie: "a=hush; b=${DESCRIBED}", Accept: text/xml}
    sign: [hush, "${DESCRIBED}"]
    oauth2: {token_url: "https://mes.example.com/token?k=hush#hush", client_id: jobledger, client_secret: hush, parameters: {assertion: hush}}
    map: '{key: "${DESCRIBED}"}'
  other: {processor: http, url: "${DESCRIBED_URL}/materials/{id}?token=hush&back=https://a"}
  report:
    processor: exec
    command: [python3, report.py, --password, hush, --token=hush, -phush, "--key=${DESCRIBED}", "curl -u ann:hush"]
    env: {KEY: hush, OTHER: "${DESCRIBED}"}
`

func TestTheRecordedConfigurationHasNoSecret(t *testing.T) {
	t.Setenv("DESCRIBED", "hush-of-a-variable")
	t.Setenv("DESCRIBED_URL", "https://mes.example.com/hush")
	key := settings.Key("one")
	draft := read(t, withSecrets).Describe(key)
	all, err := json.Marshal(draft)
	require.NoError(t, err)
	assert.NotContains(t, string(all), "hush")

	for name, shown := range map[string]string{
		"job_types.to-mes.url":            "https://***:***@mes.example.com/hooks/***/{id}***?token=***&id={id}&***",
		"job_types.other.url":             "${DESCRIBED_URL}/materials/{id}?token=***&back=***",
		"job_types.to-mes.headers.Accept": "text/xml",
		"job_types.to-mes.sign":           `["***", "${DESCRIBED}"]`,
		"job_types.sap.then[2].when":      `.a == "${DESCRIBED}"`,
		"job_types.report.command":        `["python3", "report.py", "--password", "***", "--token=***", "***", "--key=${DESCRIBED}", "***"]`,
		"sources.in.url":                  "sftp://ann:***@files/in",
	} {
		assert.Equal(t, shown, draft.Settings[name].Text, name)
	}

	// Each secret that changes shows, and none can be tested without the key.
	pieces := strings.Split(withSecrets, "hush")
	for i := 3; i < len(pieces); i++ { // the first two are a node's own
		changed := strings.Join(pieces[:i], "hush") + "hosh" + strings.Join(pieces[i:], "hush")
		assert.NotEqual(t, draft.Settings, read(t, changed).Describe(key).Settings, "after %s", pieces[i-1])
	}
	assert.NotEqual(t, draft.Settings["job_types.report.env.KEY"], read(t, withSecrets).Describe(settings.Key("other")).Settings["job_types.report.env.KEY"])
	assert.NotEqual(t, draft.Settings["job_types.report.env.KEY"], draft.Settings["sources.in.password"], "equal secrets must not show as such")
}

func TestASecretThatIsAlsoTypedIntoFreeTextIsNotRecorded(t *testing.T) {
	t.Setenv("DESCRIBED", "hush-in-a-url")
	script := filepath.Join(t.TempDir(), "s.sh")
	require.NoError(t, os.WriteFile(script, []byte("#!/bin/sh\necho hush-of-env\n"), 0o600))
	c := read(t, `
schedules: {daily: {cron: "0 0 * * *", type: to-mes, payload: "key hush-of-header"}}
tables: {keys: {EA: piece, mes: hush-of-header, hush-of-env: a, hush-in-a-url: b}, plain: {EA: piece}}
job_types:
  sap:
    processor: route
    queue: {xpath: "//a[@key = 'hush-of-env']"}
    then: [{type: to-mes, when: '.a == "hush-of-env"'}]
  to-mes:
    processor: http
    url: "https://mes.example.com/?key=${DESCRIBED}"
    headers: {Authorization: Bearer hush-of-header}
    map: '{key: "hush-of-header", other: "hush-in-a-url"}'
    succeeds: '.key == "hush-of-header"'
  report: {processor: exec, agent: plant, script: '`+script+`', env: {KEY: hush-of-env}}
`)
	draft := c.Describe(settings.Key("one"))
	all, err := json.Marshal(draft)
	require.NoError(t, err)
	assert.NotContains(t, string(all), "hush")
	assert.Equal(t, "#!/bin/sh\necho ***\n", string(draft.Scripts["report"]))
	assert.Len(t, draft.Tables["keys"].Rows, 4)
	recorded := draft.JobTypes["to-mes"].Map
	assert.Equal(t, `{key: "***", other: "***"}`, recorded.Text)
	assert.Equal(t, c.JobTypes["to-mes"].Map.Source, draft.Masked[recorded.Fingerprint])

	_, err = c.LendTable("keys")
	assert.ErrorContains(t, err, "holds one of its secrets")
	_, err = c.LendTable("plain")
	assert.NoError(t, err)
}

func TestEveryKeyThatSoundsSecretIsHidden(t *testing.T) {
	soundsSecret := regexp.MustCompile(`password|secret|token|credential|key$|url$|headers`)
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		switch of.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			visit(of.Elem())
		case reflect.Struct:
			for f := range of.Fields() {
				key := f.Tag.Get("key")
				if f.Tag.Get("compare") == "-" || key == "" && !f.Anonymous {
					continue
				}
				if soundsSecret.MatchString(key) && f.Type != reflect.TypeFor[Path]() && key != "host_key" && f.Tag.Get("oneof") == "" {
					shown := new(Config).shown(position{key: key}, "https://host/?a=hush")
					assert.NotContains(t, shown, "hush", "add the key %s to Config.shown", key)
				}
				visit(f.Type)
			}
		}
	}
	visit(reflect.TypeFor[Config]())
}
