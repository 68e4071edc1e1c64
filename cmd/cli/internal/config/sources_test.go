package config

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASourceTakesOnlyTheKeysOfItsScheme(t *testing.T) {
	source := read(t, `sources: {in: {url: "FILE:///srv/in", type: a, every: 5s, ordered: false}}`).Sources["in"]
	assert.True(t, source.Unordered())
	assert.True(t, source.IsFiles())
	assert.Equal(t, 5*time.Second, source.Every)
	for keys, cause := range map[string]string{
		`url: "file:///in"`:                         "needs a url and a type",
		`url: /srv/in, type: a`:                     "not a URL",
		`url: "ftp://me:secret/1@h", type: a`:       "not a URL",
		`url: "sfpt://me:secret@h", type: a`:        "the scheme is not known",
		`url: "ftp://h", type: a, host_key: k`:      "sources.in.host_key: this key has no meaning",
		`url: "ftp://h", type: a, complete: yes`:    "renamed",
		`url: "ftp://h", type: a, after: keep`:      "move, delete",
		`url: "ftp://h", type: a, queues: ["a\tb"]`: "control character",
	} {
		_, err := parse("jobledger.yaml", []byte("sources:\n  in: {"+keys+"}"))
		require.ErrorContains(t, err, cause)
		assert.Contains(t, err.Error(), "line 2")
		assert.NotContains(t, err.Error(), "secret")
	}
}
