package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
)

const coldConfig = `
housekeeping: {storage: 'file://DIR/cold'}
job_types:
  SAP-I-01: {processor: matmas, retention: 1ms}
  brief-matmas: {processor: matmas, retention: 1ms, archive: false}
`

func newColdRig(t *testing.T) *auditRig {
	kept, brief := echoType("kept"), echoType("brief")
	kept.Retention, brief.Retention, brief.Forget = time.Millisecond, time.Millisecond, true
	return newAuditRig(t, coldConfig, kept, brief)
}

func (r *auditRig) coldFile() string {
	name := r.value(`SELECT name FROM jobledger.cold_files ORDER BY position LIMIT 1`)
	return filepath.Join("cold", name)
}

func TestAnHonestPurgeVerifiesAndNoOther(t *testing.T) {
	r := newColdRig(t)
	stop := r.serve()
	r.submit("kept", "first", "a")
	r.submit("kept", strings.Repeat("large ", 10_000), "a", "b")
	r.submit("brief", strings.Repeat("brief ", 10_000), "c")
	r.submit("echo", "stays", "d")
	r.submit("SAP-I-01", string(sampleidoc.Material("1", 1)))
	r.submit("SAP-I-01", string(sampleidoc.Material("1", 2)))
	r.submit("brief-matmas", string(sampleidoc.Material("2", 1)))
	first, _ := r.created("first")
	stays, _ := r.created("stays")
	const hash = `sha256(int8send(position) || int8send((extract(epoch FROM at) * 1000000)::bigint) || int8send(length(stream)) ||
		uuid_send(id) || convert_to(stream || events, 'UTF8'))`
	firstHash := r.value(`SELECT encode(` + hash + `, 'hex') FROM jobledger.commits WHERE position = ` + first)
	replay := r.ok("history", "1", "--replay")
	verify := []string{"audit", "verify", "--checkpoint", r.checkpoint("kept")}
	r.ok("housekeeping", "run", "archive")
	r.ok(verify...)
	r.ok("audit", "rotate")
	r.ok("housekeeping", "run", "delete")
	require.Equal(t, "0", r.value(`SELECT count(*) FROM jobledger.commits WHERE stream IN ('queue-a', 'queue-c', 'queue-1') OR stream LIKE 'unit-%'`))
	r.submit("SAP-I-01", string(sampleidoc.Material("2", 2)))
	r.checkpoint("later")

	report := r.ok(append(verify, "--json")...)
	assert.Positive(t, gjson.Get(report, "purges").Int())
	assert.Positive(t, gjson.Get(report, "coldFiles").Int())
	assert.Contains(t, report, "forgotten")
	assert.Equal(t, replay, r.ok("history", "1", "--replay"))
	_, _, note := r.run("", "history", "2", "--replay")
	assert.Contains(t, note, "lacks 1 message")
	assert.Contains(t, r.ask(`{ material(number: "2", asOf: "2001-01-01T00:00:00Z") { revision } }`).Raw, "forgotten")
	for queue, want := range map[string]string{"a": "2 jobs", "b": "1 job", "c": "no longer has"} {
		r.ok("audit", "export", queue, "--out", r.path("bundle"))
		assert.Contains(t, r.ok(slices.Concat(verify, []string{"--bundle", r.path("bundle")})...), want)
	}
	stop()

	purge := r.value(`SELECT min(position) FROM jobledger.commits WHERE stream = 'purges'`)
	restore := r.backUp("cold_ranges", "cold_streams", "forgotten_commits")
	dropFirst := `UPDATE cold_ranges SET (offsets, blocks, hashes, jobs) = (
		SELECT array_agg(n), array_agg(block), array_agg(hash), array_agg(job)
		FROM unnest(offsets, blocks, hashes, jobs) AS c (n, block, hash, job) WHERE first + n <> ` + first + `);`
	for name, c := range map[string]struct{ sql, want string }{
		"a cold commit passed off as forgotten": {
			dropFirst + `INSERT INTO forgotten_commits VALUES (` + first + `, ` + purge + `, NULL, decode('` + firstHash + `', 'hex'), 'queue-a')`, "no signed purge forgot just those",
		},
		"a live commit passed off as forgotten": {
			`INSERT INTO forgotten_commits (position, event, hash, stream) SELECT position, ` + purge + `, ` + hash + `, stream
			FROM commits WHERE position = ` + stays + `; DELETE FROM commits WHERE position = ` + stays, "no signed purge forgot just those",
		},
		"a queue's cold commits hidden": {
			`DELETE FROM cold_streams WHERE stream = 'queue-a'`, "position " + first + `, stream "queue-a"`,
		},
		"a purge widened":       {`UPDATE commits SET events = replace(events, 'queue-c', 'queue-d') WHERE position = ` + purge, "position " + purge + `, stream "purges": this purge is forged`},
		"a cold commit dropped": {dropFirst, "position " + first + `, stream "queue-a": this commit has been removed`},
	} {
		r.asSuperuser(c.sql)
		assert.Contains(t, r.fails(verify...), c.want, name)
		restore()
	}

	file := r.coldFile()
	whole := r.read(file)
	for _, at := range []int{4, len(whole) / 3, len(whole) - 1} { // the first is a time that gzip does not check
		changed := []byte(whole)
		changed[at] ^= 1
		require.NoError(t, os.Remove(r.path(file)))
		r.file(file, string(changed))
		assert.Contains(t, r.fails(verify...), filepath.Base(file), at)
	}
	require.NoError(t, os.Remove(r.path(file)))
	assert.Contains(t, r.fails(verify...), filepath.Base(file))
	stop = r.serve()
	assert.Contains(t, r.fails("audit", "export", "a", "--out", r.path("bundle")), filepath.Base(file))
	stop()
	r.file(file, whole)
	r.ok(verify...)
	assert.Contains(t, r.fails(append(verify, "--config", r.file("bare.yaml", ""))...), "none is configured. Give --config")
}

func TestSealingGoesOnAfterARecordedRestore(t *testing.T) {
	r := newColdRig(t)
	stop := r.serve()
	r.submit("echo", "before", "a")
	before := r.checkpoint("before")
	stop()
	restore := r.backUp("cold_ranges", "cold_streams", "cold_blocks", "forgotten_commits", "cold_files", "cold_blobs")
	stop = r.serve()
	r.submit("kept", "archived", "b")
	r.ok("housekeeping", "run", "archive")
	r.submit("echo", "lost", "a")
	lost := r.checkpoint("lost")
	stop()
	restore()

	r.serve()
	assert.Contains(t, r.fails("audit", "checkpoint"), "gone backwards")
	r.ok("housekeeping", "run", "recover")
	r.submit("echo", "after", "a")
	for _, checkpoint := range []string{before, r.checkpoint("after")} {
		assert.Contains(t, r.ok("audit", "verify", "--checkpoint", checkpoint), "went back to a backup")
	}
	r.fails("audit", "verify", "--checkpoint", lost)
}
