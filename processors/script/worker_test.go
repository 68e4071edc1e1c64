//go:build unix

package script_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/script"
)

// obedient is a worker that runs the name of its job's queue as a command. That has no double quotes.
const obedient = `
answer() { printf '{"id":"%s","outcome":"%s"%s}\n' "$id" "$1" "$2"; }
ok() { answer succeeded ",\"result\":${1:-$$}"; }
fail() { answer "$1" ',"error":"no such plant"'; }
follow() { answer succeeded ',"'$1'":[{"type":"a","payload":"{}"},{"type":"b","payloadBase64":"/w==","queues":["q"]}]'; }
while read -r line; do
	id=${line#*\"id\":\"}; id=${id%%\"*}
	order=${line#*\"queue\":\"}
	eval "${order%%\"*}"
done`

type workers struct {
	t         *testing.T
	processor processors.Processor
	begun     func(context.Context) // is given each attempt's context
}

func startWorkers(t *testing.T, count int, change ...func(*script.Options)) workers {
	opts := shell(obedient)
	opts.Workers = count
	for _, f := range change {
		f(&opts)
	}
	processor, err := script.New(opts)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, processor.(io.Closer).Close()) })
	return workers{t, processor, func(context.Context) {}}
}

type done struct {
	domain.Ending
	log, result string
	followUps   []string
}

func (w workers) do(order string) done { return w.process(w.t.Context(), processors.Job{Queue: order}) }

func (w workers) process(ctx context.Context, job processors.Job) (d done) {
	job.ID, job.Type = uuid.New(), "row"
	record := &attempt.Record{FollowUp: func(_ context.Context, jobType string, payload attempt.Payload, queues []string) error {
		d.followUps = append(d.followUps, fmt.Sprintf("%s %s %q %v", jobType, payload.ContentType, payload.Data, queues))
		return nil
	}}
	process := func(ctx context.Context) error {
		w.begun(ctx)
		return w.processor.Process(ctx, attempt.Bind(&job, record))
	}
	attempt.Call{Type: job.Type, Timeout: time.Minute, Record: record}.Run(attempt.NewScope(ctx), process, func(o attempt.Outcome) {
		if o.Err != nil {
			d.Ending = o.Failure(time.Now(), false)
		}
	})
	d.log = string(record.Log())
	if _, result := record.Result(); result != nil {
		data, _ := io.ReadAll(result)
		d.result = string(data)
	}
	return d
}

func TestAWorkerGetsEachJobAsALine(t *testing.T) {
	t.Parallel()
	w := startWorkers(t, 1)
	for payload, want := range map[string]string{"ü\n\u2028": `"payload":"ü\n\u2028"`, "": `"payload":""`, "\xff": `"payloadBase64":"/w=="`} {
		job := processors.Job{Queue: "IFS=; ok $line", Attempt: 2, Fence: 1 << 60, Payload: processors.Payload{ContentType: "a/b", Data: []byte(payload)}}
		_, got, _ := strings.Cut(w.process(t.Context(), job).result, ",")
		assert.Equal(t, `"type":"row","queue":"IFS=; ok $line","attempt":2,"fence":"1152921504606846976","contentType":"a/b",`+want+"}", got)
	}
}

func TestOneWorkerGivesEveryOutcome(t *testing.T) {
	t.Parallel()
	w := startWorkers(t, 1)
	pid := w.do("ok").result
	require.NotEmpty(t, pid)
	assert.Equal(t, domain.Ending{Error: "no such plant", Summary: `the worker of row answered "failed"`}, w.do("fail failed").Ending)
	assert.True(t, w.do("fail permanent").Permanent)
	assert.True(t, w.do("fail unavailable").Unavailable)
	assert.Equal(t, done{}, w.do("ok null"))
	assert.Equal(t, []string{`a application/json "{}" []`, `b application/octet-stream "\xff" [q]`}, w.do("follow followUps").followUps)
	assert.Equal(t, pid, w.do("ok").result)
}

func TestAWorkerThatMisbehavesCostsOneAttemptAndIsReplaced(t *testing.T) {
	t.Parallel()
	for order, want := range map[string]string{
		"echo the cause >&2; exit 75": "it ended without an answer: exit status 75: the cause",
		"kill -9 $$":                  "signal: killed",
		"exit 0":                      "it ended without an answer",
		"echo debugging; ok":          "belongs on standard error. The line begins `debugging`",
		"id=7; ok":                    "its id is not the job's",
		"answer done":                 "its outcome is none of",
		"follow followups":            `the key "/followups" is not known`,
		"cat /dev/zero":               "longer than the limit of 16 MiB",
		"exec sleep 600 >&-":          "it closed its standard output",
	} {
		t.Run(order, func(t *testing.T) {
			t.Parallel()
			w := startWorkers(t, 1)
			before := w.do("ok").result
			got := w.do(order)
			assert.Contains(t, got.Error, want)
			assert.Equal(t, domain.Ending{Error: got.Error, Summary: got.Summary}, got.Ending, "a plain failure")
			assert.NotRegexp(t, "cause|debugging", got.Summary)
			after := w.do("ok")
			assert.Empty(t, after.Error)
			assert.NotEqual(t, before, after.result)
		})
	}
}

func TestAWorkerThatHangsIsKilledWithItsChildren(t *testing.T) {
	t.Parallel()
	text, awaitBirth := family(t, "echo >&3; sleep 120")
	w := startWorkers(t, 1)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan done)
	go func() { ended <- w.process(ctx, processors.Job{Queue: text}) }()
	life := awaitBirth()
	awaitLine(t, life)
	cancel()
	requireDeath(t, life)
	assert.Equal(t, "the program of row was stopped", (<-ended).Summary)
	assert.Empty(t, w.do("ok").Error)
}

func TestAWorkerThatEndsBetweenJobsCostsNoAttempt(t *testing.T) {
	t.Parallel()
	w := startWorkers(t, 1)
	for _, order := range []string{"ok; exit 1", "ok; sleep 0.2; exit 1", "ok; kill -9 $$", "ok"} {
		large := processors.Payload{Data: []byte(strings.Repeat("x", 70_000))} // more than a pipe holds
		assert.Empty(t, w.process(t.Context(), processors.Job{Queue: order, Payload: large}).Error, order)
	}
}

func TestStandardErrorGoesToItsOwnJob(t *testing.T) {
	t.Parallel()
	w := startWorkers(t, 2)
	var jobs sync.WaitGroup
	for i := range 300 {
		jobs.Go(func() { assert.Equal(t, fmt.Sprint("job ", i), w.do(fmt.Sprintf("printf 'job %d' >&2; ok", i)).log) })
	}
	jobs.Wait()
}

func TestWaitingForAWorkerTakesNoTime(t *testing.T) {
	t.Parallel()
	w, busy := startWorkers(t, 1), filepath.Join(t.TempDir(), "busy")
	var jobs sync.WaitGroup
	defer jobs.Wait()
	jobs.Go(func() { assert.Empty(t, w.do(": >"+busy+"; while [ -e "+busy+" ]; do sleep 0.02; done; ok").Error) })
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.FileExists(c, busy) }, time.Minute, 10*time.Millisecond)

	waiting := w
	waiting.begun = func(ctx context.Context) {
		first, _ := ctx.Deadline()
		jobs.Go(func() {
			assert.Eventually(t, func() bool {
				deadline, _ := ctx.Deadline()
				return deadline.Sub(first) > 200*time.Millisecond
			}, 30*time.Second, 10*time.Millisecond, "the deadline is put off while the job waits")
			assert.NoError(t, os.Remove(busy))
		})
	}
	assert.Empty(t, waiting.do("ok").Error)
}

func TestAWorkerGetsAndShowsNoSecrets(t *testing.T) {
	t.Setenv("JOBLEDGER_DATABASE", "hunter2")
	w := startWorkers(t, 1, func(o *script.Options) { o.Env = map[string]string{"TOKEN": "swordfish"} })
	got := w.do("env >&2; echo $TOKEN")
	assert.Contains(t, got.log, "TOKEN=")
	assert.NotRegexp(t, "hunter2|swordfish", got.log+got.Error)
}

func TestAProgramGetsWhatTheMapMakes(t *testing.T) {
	t.Parallel()
	opts := shell(`cat; echo " $JOBLEDGER_JOB_CONTENT_TYPE"`)
	opts.Map = func(context.Context, *processors.Job) (processors.Payload, error) {
		return processors.Payload{ContentType: "text/csv", Data: []byte("mapped")}, nil
	}
	log, err := run(t.Context(), opts, processors.Job{})
	require.NoError(t, err)
	assert.Equal(t, "mapped text/csv\n", log)
	w := startWorkers(t, 1, func(o *script.Options) { o.Map = opts.Map })
	assert.Contains(t, w.do("IFS=; ok $line").result, `"contentType":"text/csv","payload":"mapped"`)
}

func TestTwoExitStatusesSayMoreThanFailure(t *testing.T) {
	t.Parallel()
	exit := func(status int) done {
		return startWorkers(t, 0, func(o *script.Options) { *o = shell(fmt.Sprint("echo why; exit ", status)) }).do("")
	}
	assert.Equal(t, domain.Ending{Error: "exit status 65: why", Summary: "the program of row ended with exit status 65", Permanent: true}, exit(65).Ending)
	assert.Equal(t, domain.Ending{Error: "exit status 75: why", Summary: "the program of row ended with exit status 75", Unavailable: true}, exit(75).Ending)
	assert.Equal(t, domain.Ending{Error: "exit status 70: why", Summary: "the program of row ended with exit status 70"}, exit(70).Ending)
}

// endingLease is never renewed.
type endingLease struct{ at time.Time }

func (l *endingLease) Deadline() (time.Time, <-chan struct{}) { return l.at, nil }

func TestAWorkerEndsWithTheLeaseAndThatIsNoFailure(t *testing.T) {
	t.Parallel()
	w := startWorkers(t, 1)
	under := func(d time.Duration) context.Context {
		return attempt.WithLease(t.Context(), &endingLease{time.Now().Add(d)})
	}
	require.Empty(t, w.process(under(time.Hour), processors.Job{Queue: "ok"}).Error)
	assert.Equal(t, domain.LeaseLost, w.process(under(time.Second), processors.Job{Queue: "sleep 600"}).Interruption)
	assert.Empty(t, w.process(under(time.Hour), processors.Job{Queue: "ok"}).Error)
}
