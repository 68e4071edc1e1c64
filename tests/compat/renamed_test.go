//go:build unix

package compat_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// storedKeys is what format 1 answered to some submissions, and the rows of keys that it stored for them.
type storedKeys struct {
	Submissions []struct {
		Name, Type, Key, ContentType, Payload string
		Jobs                                  []apiclient.Submitted
	}
	File struct {
		Name, Content string
		Modified      int64
	}
	Keys json.RawMessage
}

// upgradeWithKeys starts a node on a database that holds the keys of format 1, and returns its source's folder.
func upgradeWithKeys(t *testing.T) (_ *clustertest.Cluster, stored storedKeys, inbox string) {
	text, err := os.ReadFile("testdata/renamed/keys.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &stored))
	config, err := os.ReadFile("testdata/renamed/jobledger.yaml")
	require.NoError(t, err)

	database := pgtest.URL(t)
	clustertest.Run(t, clustertest.Command{Args: []string{"migrate", "--database", database}}).OK(t)
	_, err = pgtest.Pool(t, database).Exec(t.Context(), `
		INSERT INTO jobledger.idempotency_keys (hash, digest, job, position, at)
		SELECT substr(decode(hash, 'hex'), 1, 15), digest, job, 0, now() - interval '29 days'
		FROM json_to_recordset($1::text::json) AS stored (hash text, digest text, job uuid)`, string(stored.Keys))
	require.NoError(t, err)
	inbox = t.TempDir()
	return clustertest.Start(t, clustertest.Options{Nodes: 1, Database: database, Config: string(config), Env: []string{"INBOX=" + inbox}}), stored, inbox
}

func TestKeysOfFormat1MakeDuplicatesAlthoughTheirQueuesAreRenamed(t *testing.T) {
	cluster, stored, inbox := upgradeWithKeys(t)
	submit := func(jobType, key, contentType, payload string) (apiclient.Receipt, error) {
		return cluster.Live().Client.Submit(t.Context(), apiclient.Submission{Type: jobType, Key: key, ContentType: contentType, Payload: clustertest.Payload(payload)})
	}
	require.NotEmpty(t, stored.Submissions)
	for _, s := range stored.Submissions {
		receipt, err := submit(s.Type, s.Key, s.ContentType, s.Payload)
		require.NoError(t, err, s.Name)
		require.GreaterOrEqual(t, len(receipt.Jobs), len(s.Jobs), s.Name)
		for i, job := range receipt.Jobs {
			want := s.Jobs[min(i, len(s.Jobs)-1)] // a packet that was one job is that job in each part
			want.Duplicate = true
			assert.Equal(t, want, job, s.Name)
		}
	}

	draft, file := filepath.Join(t.TempDir(), stored.File.Name), filepath.Join(inbox, stored.File.Name)
	require.NoError(t, os.WriteFile(draft, []byte(stored.File.Content), 0o600))
	require.NoError(t, os.Chtimes(draft, time.Time{}, time.Unix(stored.File.Modified, 0)))
	require.NoError(t, os.Rename(draft, file))
	clustertest.Await(t, "the file to be taken", func() bool {
		done, _ := filepath.Glob(filepath.Join(inbox, "done", "*"))
		return len(done) > 0
	})
	for state, count := range cluster.Stats() {
		assert.Zero(t, count, "jobs that are %s", state)
	}

	_, err := submit("plain", "4711", "text/plain", "two pumps")
	assert.ErrorContains(t, err, "has another payload")
	other, err := submit("other", "4711", "text/plain", "one valve")
	require.NoError(t, err, "the key belongs to its type")
	assert.False(t, other.Jobs[0].Duplicate)
}
