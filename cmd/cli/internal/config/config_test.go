package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

const example = `concurrency: 8
lease: 5s
max_payload: 1.5MiB
roles: executor, api
job_types:
  to-mes: &hook
    processor: http
    url: http://127.0.0.1:9000/hook
    queue: {idoc: material, prefix: "büro:"}
    attributes:
      order: {json: order.id}
    attempts: 7
    max_backoff: 1w2d
    timeout: 1.5d
  to-wms:
    <<: *hook
    attempts: 2
`

func read(t *testing.T, text string) *Config {
	t.Helper()
	c, err := parse("jobledger.yaml", []byte(text))
	require.NoError(t, err)
	return c
}

func TestNoFileAndAnEmptyOneGiveTheDefaults(t *testing.T) {
	defaults, err := Load("")
	require.NoError(t, err)
	assert.Equal(t, Limits{72, 512 << 20, 3 * time.Second, 64 << 20, 30 * time.Second}, defaults.Limits)
	assert.Contains(t, defaults.JobTypes, MaterialType)
	for _, text := range []string{"", "\uFEFF", "# nothing\r\n", "---\n", "job_types:\n"} {
		c := read(t, text)
		assert.Equal(t, defaults.Limits, c.Limits)
		assert.Equal(t, defaults.Settings(), c.Settings())
	}
}

func TestAFileIsRead(t *testing.T) {
	c := read(t, example)
	assert.Equal(t, Limits{8, 512 << 20, 5 * time.Second, 3 << 19, 30 * time.Second}, c.Limits)
	assert.Equal(t, []string{"executor", "api"}, c.Roles)
	assert.Contains(t, c.JobTypes, MaterialType)
	mes := c.JobTypes["to-mes"]
	assert.Equal(t, Place{"jobledger.yaml", 6}, mes.Place)
	assert.Equal(t, []Queue{{Selector{IDoc: "material"}, "büro:"}}, mes.Queue)
	assert.Equal(t, Retries{Attempts: 7, MaxBackoff: 9 * 24 * time.Hour, Timeout: 36 * time.Hour}, mes.Retries)
	assert.Equal(t, 2, c.JobTypes["to-wms"].Attempts)
	assert.Equal(t, mes.URL, c.JobTypes["to-wms"].URL)
}

func TestAFileAsWindowsSavesItReadsTheSame(t *testing.T) {
	crlf := strings.ReplaceAll(example, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	require.NoError(t, err)
	for _, text := range []string{"\uFEFF" + crlf, wide} {
		assert.Equal(t, read(t, example), read(t, text))
	}
	_, err = parse("jobledger.yaml", []byte("node: b\xfcro"))
	assert.ErrorContains(t, err, "line 1, column 8: the byte 0xFC is not UTF-8")
}

func TestVariablesStayText(t *testing.T) {
	t.Setenv("HOSTILE", "a\nlease: 9s #${OTHER}, {b}")
	t.Setenv("TRIES", "4")
	t.Setenv("PREFIX", "null")
	c := read(t, "database: ${HOSTILE}/$${KEPT}/$5 # ${UNSET}\njob_types:\n  a: {attempts: ${TRIES}, queue: {json: id, prefix: ${PREFIX}}}")
	assert.Equal(t, "a\nlease: 9s #${OTHER}, {b}/${KEPT}/$5", c.Database)
	assert.Equal(t, 3*time.Second, c.Lease)
	assert.Equal(t, 4, c.JobTypes["a"].Attempts)
	assert.Equal(t, "null", c.JobTypes["a"].Queue[0].Prefix)
}

func TestMistakesNameTheirLine(t *testing.T) {
	const types = "job_types:\n  a:\n"
	for text, want := range map[string]string{
		"\nconcurency: 3":                              `line 2: the key "concurency" is not known. Did you mean "concurrency"?`,
		"lease: 1s\nlease: 2s":                         `line 2: the key "lease" is already set on line 1`,
		"lease: 3":                                     `line 1: lease: "3" is not a duration`,
		"lease:":                                       `line 1: lease: the value is missing`,
		"lease: [1s]":                                  `line 1: lease: a single value belongs here`,
		"concurrency: 0":                               `line 1: concurrency: 0 is below the minimum of 1`,
		"max_payload: 2GiB":                            `line 1: max_payload: 2GiB is above the maximum of 1GiB`,
		"max_payload: 64M":                             `line 1: max_payload: "64M" is not a size`,
		"listen: 8080":                                 `line 1: listen: "8080" is not a host and port`,
		"roles: [api, exector]":                        `line 1: roles: "exector" is not known. Did you mean "executor"?`,
		"node: ${NEVER_SET}":                           `line 1: node: the environment variable NEVER_SET is not set`,
		"node: ${A:-b}":                                `line 1: node: a variable is written ${NAME}`,
		"job_types:\n\ta: {}":                          `line 2: the line is indented with a tab`,
		"lease: 1s\nnode:\u00a0a\ndata: b":             `line 2: the line has a no-break space`,
		"lease: 1s\nnode: a: b":                        `line 2: this is not valid YAML`,
		"lease: 1s\n---\nlease: 2s":                    `line 2: a second YAML document`,
		"job_types:\n  a: &a {<<: *a}":                 `line 2: job_types.a: << is nested more than 16 deep`,
		types + "    processor: htpp":                  `line 3: job_types.a.processor: "htpp" is not known. Did you mean "http"?`,
		types + "    processor: http":                  `line 2: job_types.a: the processor http needs a url`,
		types + "    url: x\n    processor: matmas":    `line 3: job_types.a.url: this key belongs to the processor http or file, and the job type has matmas`,
		types + "    queue: {prefix: x}":               `line 3: job_types.a.queue: exactly one of idoc, xpath, json and csv`,
		types + "    queue: {xpath: '//['}":            `line 3: job_types.a.queue.xpath: "//[" is not valid XPath`,
		types + "    queue: {idoc: materail}":          `line 3: job_types.a.queue.idoc: "materail" is not a segment`,
		types + "    backoff: 2s\n    max_backoff: 1s": `line 4: job_types.a.max_backoff: 1s is less than`,
	} {
		_, err := parse("jobledger.yaml", []byte(text))
		assert.ErrorContains(t, err, "jobledger.yaml, "+want)
	}
}

func TestABadURLIsNotRepeated(t *testing.T) {
	_, err := parse("c.yaml", []byte("job_types: {a: {processor: http, url: 'htp://user:hunter2@host'}}"))
	require.ErrorContains(t, err, "job_types.a.url")
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestTheSettingsAreAllThatNodesShare(t *testing.T) {
	usual := read(t, example).Settings()
	for old, changed := range map[string]string{"concurrency: 8": "node: b\ndatabase: secret", "5s": "5000ms"} {
		assert.Equal(t, usual, read(t, strings.Replace(example, old, changed, 1)).Settings(), changed)
	}
	for old, changed := range map[string]string{"5s": "6s", "/hook": "/test", "attempts: 2": "attempts: 3", "büro": "office", "to-wms": "wms", "order.id": "id"} {
		assert.NotEqual(t, usual, read(t, strings.Replace(example, old, changed, 1)).Settings(), changed)
	}
}

func TestPathsStartAtTheFileAndItsSizeIsLimited(t *testing.T) {
	path := filepath.Join(t.TempDir(), "jobledger.yaml")
	require.NoError(t, os.WriteFile(path, []byte("data: state"), 0o600))
	c, err := Load(path)
	require.NoError(t, err)
	assert.EqualValues(t, filepath.Join(filepath.Dir(path), "state"), c.Data)

	require.NoError(t, os.WriteFile(path, make([]byte, maxFileBytes+1), 0o600))
	_, err = Load(path)
	assert.ErrorContains(t, err, "limit of 1MiB")
}

func FuzzAFileIsReadOrRefusedByName(f *testing.F) {
	f.Add([]byte(example))
	f.Add([]byte("job_types: {a: {queue: {xpath: 'concat(//a[1], ${HOME})'}}}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := parse("fuzz.yaml", data)
		if err != nil {
			require.ErrorContains(t, err, "fuzz.yaml")
			return
		}
		require.Positive(t, c.Concurrency)
		require.NotEmpty(t, c.Settings())
	})
}

func parse(path string, data []byte) (*Config, error) { return parseOnly(path, data, nil) }
