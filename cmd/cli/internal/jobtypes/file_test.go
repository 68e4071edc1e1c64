package jobtypes

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFileTypeThatCannotWorkIsRefusedWithItsLine(t *testing.T) {
	for keys, want := range map[string]string{
		"name: a":                                    "the processor file needs a url",
		"url: /srv/out":                              "this is not a URL such as file:///srv/out",
		"url: 'https://host/out'":                    "this is not a URL such as file:///srv/out",
		"url: 'file://srv/out'":                      "three slashes",
		"url: 'file:///srv/{id}'":                    "belong in name",
		"url: 'ftp://host', private_key: id":         "private_key: this key has no meaning for a url of the scheme ftp",
		"url: 'sftp://ann:hunter2@host'":             "host_key or known_hosts",
		"url: 'ftp://host', method: PUT":             "belongs to the processor http",
		"url: 'ftp://host', name: ''":                "name: it is empty",
		"url: 'ftp://host', name: 'out/{id}'":        "name: a file's name cannot have '/'",
		"url: 'ftp://host', name: '{materail}.json'": "name has {materail}",
		"url: 'ftp://host', queue: []":               "queue: it must be a selector",
	} {
		cfg, err := load(t, "out: {processor: file, "+keys+"}")
		if err == nil {
			_, err = Build(cfg, nil)
		}
		require.ErrorContains(t, err, want, keys)
		assert.ErrorContains(t, err, "line 2: job_types.out", keys)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestAFileTypeIsBuiltWithoutItsServerAndItsPasswordIsASecret(t *testing.T) {
	cfg, err := load(t, "out: {processor: file, url: 'ftps://ann@127.0.0.1:1/out', password: of-the-server, name: '{queue}-{id}.xml'}")
	require.NoError(t, err)
	_, err = Build(cfg, nil)
	require.NoError(t, err)
	assert.Contains(t, cfg.Secrets(), "of-the-server")
}
