package cli

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func TestVerifyNamesThePlaceOfEachTampering(t *testing.T) {
	r := newAuditRig(t, "")
	stop := r.serve()
	r.submit("echo", "first", "a")
	r.submit("echo", strings.Repeat("large ", 10_000), "b")
	r.checkpoint("early")
	r.submit("echo", "second", "a")
	r.submit("echo", "third", "c")
	kept := r.checkpoint("kept")
	stop()
	verify := []string{"audit", "verify", "--checkpoint", kept}
	report := r.ok(append(verify, "--json")...)
	assert.EqualValues(t, 4, gjson.Get(report, "jobs").Int(), report)
	assert.EqualValues(t, 6, gjson.Get(report, "contents").Int(), "four payloads, the large result and the configuration")
	assert.Contains(t, r.ok("audit", "verify"), "that takes --checkpoint")

	first, firstJob := r.created("first")
	second, secondJob := r.created("second")
	third, _ := r.created("third")
	at := func(position, queue string) string { return "position " + position + `, stream "queue-` + queue + `"` }
	free := r.value(`SELECT max(position) + 1 FROM jobledger.commits`)
	restore := r.backUp("blob_pieces", "blobs")
	for name, c := range map[string]struct{ sql, want string }{
		"a payload's byte": {`UPDATE commits SET payload = 'fIrst' WHERE position = ` + first, at(first, "a") + ", job " + firstJob + ": the payload has been changed"},
		"a blob's byte":    {`UPDATE blob_pieces SET data = set_byte(data, 7, 0)`, `stream "queue-b", job`},
		"a blob removed":   {`DELETE FROM blobs`, "the payload is missing"},
		"an event":         {`UPDATE commits SET events = replace(events, 'anonymous', 'somebody') WHERE position = ` + second, at(second, "a") + ", job " + secondJob + ": this commit has been changed"},
		"an event garbled": {`UPDATE commits SET events = 'x' WHERE position = ` + second, at(second, "a") + ": this commit has been changed"},
		"a time":           {`UPDATE commits SET at = at - interval '1 microsecond' WHERE position = ` + second, at(second, "a")},
		"a queue":          {`UPDATE commits SET stream = 'queue-z' WHERE position = ` + second, `belongs to the stream "queue-a"`},
		"a removal":        {`DELETE FROM commits WHERE position = ` + second, at(second, "a") + ": this commit has been removed"},
		"an insertion": {
			`UPDATE commits SET position = -position WHERE position >= ` + second + `; UPDATE commits SET position = 1 - position WHERE position < 0;
			INSERT INTO commits SELECT ` + second + `, at, gen_random_uuid(), slot, submission, stream, events, payload FROM commits WHERE position = ` + first,
			at(second, "a") + ", job " + firstJob,
		},
		"a swap": {
			`UPDATE commits SET position = -position WHERE position IN (` + first + `,` + second + `); UPDATE commits SET position = position + ` + first + `+` + second + ` WHERE position < 0`,
			at(first, "a") + ", job " + secondJob + ": this commit has been changed or moved",
		},
		"the tail": {`DELETE FROM commits WHERE position >= ` + third, at(third, "c") + ": this commit has been removed"},
		"the tail with its seals": {
			`DELETE FROM commits WHERE position >= ` + second + `; DELETE FROM seals WHERE number > 0; DELETE FROM seal_parts;
			UPDATE seal_head SET note = $n$` + r.read("early") + `$n$`, "the end has been cut off",
		},
		"a seal":    {`UPDATE seals SET entries = set_byte(entries, 9, get_byte(entries, 9) # 1) WHERE number = 1`, "seal 1, which covers the commits from here on, has been changed"},
		"no seal":   {`DELETE FROM seals WHERE number = 0`, "seal 0, which covers the commits from here on, is missing"},
		"all seals": {`DELETE FROM seals; DELETE FROM seal_parts; DELETE FROM seal_head`, "the ledger has no seals"},
		"the head":  {`UPDATE seal_head SET note = replace(note, 'commits ', 'commits 1')`, "head of the seals is missing or not genuine"},
		"identity":  {`UPDATE identity SET id = gen_random_uuid()`, "the checkpoint is of the ledger"},
		"a forged purge": {
			`DELETE FROM commits WHERE stream = 'queue-c'; INSERT INTO commits VALUES (` + free + `, now(), gen_random_uuid(), -1, false, 'purges',
			'[{"type":"JobsPurged","v":1,"actor":"housekeeping","data":{"cuts":[{"stream":"queue-c","before":` + free + `}],"jobs":1,"commits":3,"digest":""}}]')`,
			"position " + free + `, stream "purges": this purge is forged`,
		},
	} {
		r.asSuperuser(c.sql)
		assert.Contains(t, r.fails(verify...), c.want, name)
		restore()
	}

	r.asSuperuser(`INSERT INTO commits SELECT ` + free + `, at, gen_random_uuid(), slot, submission, stream, events, payload FROM commits WHERE position = ` + first)
	assert.Contains(t, r.ok(verify...), "The unsealed tail")

	t.Run("a checkpoint as Windows saves it", func(t *testing.T) {
		saved := []byte{0xff, 0xfe}
		for _, unit := range utf16.Encode([]rune(strings.NewReplacer("\n", "\r\n", "—", "ΓÇö").Replace(r.read("kept")))) {
			saved = append(saved, byte(unit), byte(unit>>8))
		}
		r.ok("audit", "verify", "--checkpoint", r.file("windows", string(saved)))
		assert.Contains(t, r.fails("audit", "verify", "--checkpoint", r.file("bad", strings.Replace(r.read("kept"), "position ", "position 1", 1))), "does not match its signature")
		assert.Contains(t, r.fails("audit", "verify", "--checkpoint", r.file("empty", "")), "not a checkpoint")
	})
	t.Run("a role that can only read", func(t *testing.T) {
		r.ok(append(verify, "--database", r.url+map[bool]string{true: "&", false: "?"}[strings.Contains(r.url, "?")]+"default_transaction_read_only=on")...)
	})
}

func TestABundleProvesThatItsHistoryIsComplete(t *testing.T) {
	r := newAuditRig(t, "")
	stop := r.serve()
	const queue = "plant 7/ä&b"
	r.submit("echo", "first", queue)
	early := r.checkpoint("early")
	r.submit("echo", "a secret of another queue", "other")
	r.checkpoint("idle")
	r.submit("echo", "shared", "other", queue)
	r.submit("echo", strings.Repeat("\xff large", 50_000), queue)
	r.ok("pause", "queue", queue)
	r.ok("resume", "queue", queue)
	r.submit("echo", "last", queue)
	key := strings.TrimSpace(r.ok("audit", "key"))
	assert.EqualValues(t, 4, gjson.Get(r.ok("audit", "export", queue, "--out", r.path("bundle"), "--json"), "jobs").Int())
	assert.Contains(t, r.fails("audit", "export", "none", "--out", r.path("none")), `there is no queue "none"`)
	assert.NoFileExists(t, r.path("none"))

	whole := r.read("bundle")
	assert.NotContains(t, whole, "secret")
	assert.Contains(t, whole, `"type":"Paused"`)
	verify := func(text string) []string {
		return []string{"audit", "verify", "--bundle", r.file("copy", text), "--public-key", key, "--checkpoint", early, "--database", "none"}
	}
	assert.Contains(t, r.ok(verify(whole)...), "genuine and complete")
	r.ok(verify("\uFEFF" + strings.ReplaceAll(whole, "\n", "\r\n"))...)

	lines := slices.Collect(strings.Lines(whole))
	for _, message := range []string{"first", "shared", "last"} {
		position, job := r.created(message)
		rest := slices.DeleteFunc(slices.Clone(lines), func(l string) bool {
			return gjson.Get(l, "events.0.job").String() == job || gjson.Get(l, "text").String() == message
		})
		without := strings.Join(rest, "")
		assert.Regexp(t, "position "+position+", .*: this commit is missing from the bundle", r.fails(verify(without)...), message)
		// Nor does it help to take the message out of the proof too, as whoever holds the key might.
		unlisted := regexp.MustCompile(`\{"position":`+position+`,"stream":"[^"]*","hash":"[^"]*"\},?`).ReplaceAllString(without, "")
		assert.Contains(t, r.fails(verify(strings.ReplaceAll(unlisted, ",]", "]"))...), "some are missing or changed", message)
	}
	for i := range lines {
		r.fails(verify(strings.Join(slices.Delete(slices.Clone(lines), i, i+1), ""))...)
	}
	assert.Contains(t, r.fails(verify(strings.Replace(whole, `"text":"first"}`+"\n", `"text":"fIrst"}`+"\n", 1))...), "the payload is missing or has been changed")
	assert.Contains(t, r.fails(verify(strings.Replace(whole, `"queue":"plant`, `"queue":"Plant`, 1))...), "does not show what this stream has")
	assert.Contains(t, r.fails(verify(whole[:len(whole)/2])...), "before its signature")

	position, _ := r.created("first")
	r.asSuperuser(`DELETE FROM commits WHERE position = ` + position)
	stop() // a node has its own latest commits in memory, as they were sealed
	r.serve()
	assert.Contains(t, r.fails("audit", "export", queue, "--out", r.path("bundle")), "at position "+position)
	assert.Equal(t, whole, r.read("bundle"), "a failed export leaves the earlier file")
}

func TestOldCheckpointsAndKeysOutliveARotation(t *testing.T) {
	r := newAuditRig(t, "")
	stop := r.serve()
	r.submit("echo", "first", "a")
	early, oldKey := r.checkpoint("early"), r.file("old.pub", r.ok("audit", "key"))
	newKey := r.file("new.pub", r.ok("audit", "rotate"))
	assert.NotEqual(t, r.read("old.pub"), r.read("new.pub"))
	r.submit("echo", "second", "a")
	late := r.checkpoint("late")
	r.ok("audit", "export", "a", "--out", r.path("bundle"))
	for _, key := range []string{oldKey, newKey} {
		for _, checkpoint := range []string{early, late} {
			r.ok("audit", "verify", "--public-key", key, "--checkpoint", checkpoint)
			r.ok("audit", "verify", "--public-key", key, "--checkpoint", checkpoint, "--bundle", r.path("bundle"))
		}
	}
	assert.Contains(t, r.fails("audit", "rotate", "--lost"), "it is not lost")
	stop()

	// A node with a key of its own runs jobs, and says that it does not seal.
	r.serve("--data", r.path("elsewhere"), "--node", "stranger")
	r.submit("echo", "third", "a")
	assert.Contains(t, r.fails("audit", "checkpoint"), "this node has a different one")
	assert.Eventually(t, func() bool { return strings.Contains(r.ok("status"), "stranger does not seal") }, time.Minute, 50*time.Millisecond)

	ownKey := r.file("own.pub", r.ok("audit", "rotate", "--lost"))
	r.checkpoint("later")
	assert.Contains(t, r.fails("audit", "verify", "--checkpoint", early), "without the signature of its predecessor")
	assert.Contains(t, r.ok("audit", "verify", "--checkpoint", early, "--public-key", ownKey), "3 jobs")
	assert.Contains(t, r.fails("audit", "verify", "--bundle", r.path("bundle"), "--public-key", ownKey), "no handover leads there")
	assert.NotContains(t, r.fails("audit", "verify", "--public-key", r.path("data/audit.key")), "PRIVATE")
}

func TestCheckpointsArePublishedToAFolder(t *testing.T) {
	r := newAuditRig(t, "audit: {publish: 'file://DIR/worm', key_file: 'DIR/keys/audit.key'}")
	r.serve()
	r.submit("echo", "first", "a")
	file := gjson.Get(r.ok("housekeeping", "run", "checkpoint"), "file").String()
	assert.Contains(t, r.ok("audit", "verify", "--checkpoint", filepath.Join(r.path("worm"), file)), "OK")
	info, err := os.Stat(r.path("keys/audit.key"))
	require.NoError(t, err)
	assert.Zero(t, info.Mode().Perm()&0o077, "only its owner may read the key")
}

func TestCheckpointsArePostedUntilTheyAreTaken(t *testing.T) {
	posted := make(chan string, 8)
	notary := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		if posted <- string(text); len(posted) == 1 {
			http.Redirect(w, r, "/login", http.StatusFound)
		}
	}))
	t.Cleanup(notary.Close)
	r := newAuditRig(t, "audit: {publish: '"+notary.URL+"/notes?token=hush'}")
	r.serve()
	assert.NotContains(t, r.ok("housekeeping", "run", "checkpoint"), "hush")
	require.Len(t, posted, 2)
	<-posted
	r.ok("audit", "verify", "--checkpoint", r.file("posted", <-posted))
}
