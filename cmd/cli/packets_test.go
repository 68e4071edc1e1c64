package cli

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/processors"
)

// wordSplitter makes a job of each word, in the queue of that name. The word "bad" fails.
type wordSplitter struct{}

func (wordSplitter) Split(payload processors.Payload) (parts []processors.Part, _ error) {
	for _, word := range bytes.Fields(payload.Data) {
		parts = append(parts, processors.Part{Queue: string(word[:3]), Payload: processors.Payload{ContentType: "text/plain", Data: word}})
	}
	return parts, nil
}

func (wordSplitter) Process(_ context.Context, job *processors.Job) error {
	if string(job.Payload.Data) == "bad" {
		return processors.Permanent(errors.New("bad"))
	}
	return nil
}

func newPacketRig(t *testing.T) *auditRig {
	r := newAuditRig(t, coldConfig,
		processors.Type{Name: "brief", Processor: wordSplitter{}, Retention: time.Millisecond, Forget: true},
		processors.Type{Name: "lasting", Processor: wordSplitter{}})
	r.serve()
	return r
}

func (r *auditRig) get(path string) (status int, body string) {
	r.t.Helper()
	response, err := http.Get(r.env["JOBLEDGER_URL"] + path)
	require.NoError(r.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(r.t, err)
	return response.StatusCode, string(data)
}

func (r *auditRig) requirePacketIsGone(job, payload string) {
	r.t.Helper()
	status, body := r.get("/api/jobs/" + job + "/packet")
	require.Equal(r.t, http.StatusGone, status, body)
	_, body = r.get("/api/jobs/" + job + "/payload")
	require.Equal(r.t, payload, body)
}

const blobsWithTheSecret = `SELECT count(*) FROM jobledger.blob_pieces WHERE position('confidential' IN data) > 0`

func TestAPacketGoesWithItsFirstForgottenMessage(t *testing.T) {
	r := newPacketRig(t)
	r.submit("brief", "confidential held")
	r.submit("brief", "other held2")
	_, held := r.created("held")
	r.ok("hold", "hel", "--reason", "a case")
	r.submit("lasting", "other held2")
	lasting := r.value(`SELECT id FROM jobledger.jobs WHERE type = 'lasting' LIMIT 1`)
	r.ok("housekeeping", "run", "delete")

	r.requirePacketIsGone(held, "held")
	assert.Equal(t, "0", r.value(blobsWithTheSecret))
	_, body := r.get("/api/jobs/" + lasting + "/packet")
	assert.Equal(t, "other held2", body, "a type that keeps its messages keeps the same bytes")
	verify := []string{"audit", "verify", "--checkpoint", r.checkpoint("now")}
	r.ok(verify...)

	r.submit("brief", "unrelated words")
	r.asSuperuser(`DELETE FROM blobs WHERE sha256 = encode(sha256('unrelated words'), 'hex')`)
	assert.Contains(t, r.fails(verify...), "the packet is missing", "a purge excuses only the packets that it names")
}

func TestThePacketOfATypeThatForgetsNeverReachesColdStorage(t *testing.T) {
	r := newPacketRig(t)
	code, _, _ := r.run("confidential bad", "submit", "brief", "-", "--wait")
	require.Equal(t, command.ExitFailure, code)
	_, bad := r.created("bad")
	r.ok("archive", bad, "--reason", "given up")
	require.Eventually(t, func() bool {
		return r.value(`SELECT count(*) FROM jobledger.jobs WHERE type = 'brief' AND finished_at IS NOT NULL`) == "2"
	}, time.Minute, 20*time.Millisecond)
	r.ok("housekeeping", "run", "archive")
	r.ok("housekeeping", "run", "delete")

	file, err := gzip.NewReader(strings.NewReader(r.read(r.coldFile())))
	require.NoError(t, err)
	copied, err := io.ReadAll(file)
	require.NoError(t, err)
	assert.Contains(t, string(copied), bad)
	assert.NotContains(t, string(copied), "confidential")
	r.requirePacketIsGone(bad, "bad")
	r.ok("audit", "verify", "--checkpoint", r.checkpoint("now"))
}

func TestAPacketThatAPurgeOfFormatOneLeftIsDropped(t *testing.T) {
	r := newPacketRig(t)
	r.submit("brief", "confidential held")
	_, held := r.created("held")
	r.ok("hold", "hel", "--reason", "a case")
	r.asSuperuser(`CREATE TABLE public.b AS TABLE blobs; CREATE TABLE public.p AS TABLE blob_pieces;
		CREATE TABLE public.h AS SELECT * FROM blob_holders WHERE job = '` + held + `'`)
	r.ok("housekeeping", "run", "delete")
	// Put the database back to what such a purge leaves, and migrate it.
	r.asSuperuser(`INSERT INTO blobs TABLE public.b ON CONFLICT DO NOTHING; INSERT INTO blob_pieces TABLE public.p ON CONFLICT DO NOTHING;
		INSERT INTO blob_holders TABLE public.h;
		CREATE VIEW cold_commits AS SELECT position, job, NULL AS start FROM forgotten_commits;
		DROP TABLE dropped_packets, packet_suspects;` + readFile(t, "../../internal/ledger/history/migrations/2_packets.sql"))
	require.Equal(t, "1", r.value(blobsWithTheSecret))

	r.ok("housekeeping", "run", "delete")
	r.requirePacketIsGone(held, "held")
	assert.Equal(t, "0", r.value(blobsWithTheSecret))
	r.ok("audit", "verify", "--checkpoint", r.checkpoint("now"))
}

func readFile(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}
