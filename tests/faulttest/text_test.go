//go:build unix

package faulttest_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// oddTexts is what PostgreSQL's text or jsonb would refuse, and JSON's escapes for the same.
var oddTexts = []string{"a\x00b", "a\xff\xfeb", "a\xed\xa0\x80b", `"a\u0000b"`, `"a\ud800b"`}

func plain(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

// parrot puts its payload wherever a processor can put text.
func parrot(_ context.Context, job *processors.Job) error {
	text := string(job.Payload.Data)
	job.Logf("%s", text)
	switch job.Attributes["then"] {
	case "fail":
		return processors.Permanent(errors.New(text))
	case "panic":
		panic(text)
	}
	job.SetResult(text, job.Payload.Data)
	return nil
}

func parrotJob(text, then string) intake.Submission {
	job := systemtest.Job("parrot", text)
	job.Payload.ContentType, job.Attributes = "application/json", map[string]string{"then": then}
	return job
}

func TestOddBytesAreRefusedOrKeptAndStopNoReadModel(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("parrot", parrot)
		rig.Start(app.NodeOptions{Name: "a", Lease: systemtest.Timeout})
		system := rig.Client()
		var accepted []uuid.UUID
		for _, text := range oddTexts {
			ids := rig.Submit(parrotJob(text, "succeed"), parrotJob(text, "fail"), parrotJob(text, "panic"))
			job := rig.Await(domain.Succeeded, ids[0])[0]
			payload, err := system.Reads.Payload(t.Context(), job, 1)
			require.NoError(t, err)
			result, err := system.Reads.Result(t.Context(), job)
			require.NoError(t, err)
			for _, open := range []func(context.Context) (io.Reader, error){payload.Open, result.Open} {
				reader, err := open(t.Context())
				require.NoError(t, err)
				kept, err := io.ReadAll(reader)
				require.NoError(t, err)
				assert.Equal(t, text, string(kept))
			}
			for _, failed := range rig.Await(domain.Failed, ids[1:]...) {
				assert.Contains(t, failed.Error, domain.CleanText(text))
			}

			for place, put := range map[string]func(*intake.Submission, *domain.Request){
				"queue":           func(s *intake.Submission, _ *domain.Request) { s.Queues = []string{text} },
				"idempotency key": func(s *intake.Submission, _ *domain.Request) { s.Key = text },
				"content type":    func(s *intake.Submission, _ *domain.Request) { s.Payload.ContentType = text },
				"source":          func(s *intake.Submission, _ *domain.Request) { s.Source = text },
				"attribute":       func(s *intake.Submission, _ *domain.Request) { s.Attributes[text] = text },
				"actor":           func(_ *intake.Submission, r *domain.Request) { r.Actor = text },
				"reason":          func(_ *intake.Submission, r *domain.Request) { r.Reason = text },
			} {
				submission, request := parrotJob("x", "succeed"), systemtest.Operator
				put(&submission, &request)
				receipt, err := system.Intake.Submit(t.Context(), request, []intake.Submission{submission})
				if err == nil {
					assert.True(t, plain(text) || place != "queue", "the queue %q was accepted", text)
					accepted = append(accepted, receipt.Jobs[0].ID)
					continue
				}
				var refusal *commands.Error
				require.ErrorAs(t, err, &refusal, "%q as the %s", text, place)
				assert.ErrorContains(t, err, place)
				assert.False(t, plain(text), "%v", err)
				assert.True(t, plain(err.Error()), "%q", err)
			}
		}
		rig.Await(domain.Succeeded, accepted...)
		requireReadModelsAdvance(rig)
	})
}

func requireReadModelsAdvance(rig *systemtest.Rig) {
	head, err := rig.Client().Log.Head(rig.T.Context())
	require.NoError(rig.T, err)
	rig.Eventually(func(c *assert.CollectT) {
		all, err := rig.Client().Reads.Projections(rig.T.Context())
		require.NoError(c, err)
		require.NotEmpty(c, all)
		for _, projection := range all {
			assert.GreaterOrEqual(c, projection.Position, head, "%+v", projection)
		}
	})
}

func TestOddBytesInARequestAreNeverTheServersFault(t *testing.T) {
	t.Parallel()
	operator := apitest.Start(t, apitest.Options{}).StartNode(app.NodeOptions{}).As(auth.Operator)
	for _, text := range oddTexts {
		answer := operator.Do(http.MethodPost, "/api/jobs/echo?queue="+url.QueryEscape(text), text)
		assert.Equal(t, plain(text), answer.Status == http.StatusOK, answer.Body)
		assert.Less(t, answer.Status, 500, answer.Body)
		assert.Less(t, operator.Do(http.MethodPost, "/api/jobs/"+url.PathEscape(text), text).Status, 500, "the type %q", text)

		for _, query := range []string{
			`query($s: String!) {queue(name: $s) {name history {nodes {type}}}}`,
			`query($s: String) {jobs(filter: {search: $s}) {totalCount nodes {id}}}`,
			`query($s: String) {jobs(filter: {queue: $s, type: $s}) {totalCount nodes {id}}}`,
			`query($s: String!) {material(number: $s) {revision}}`,
		} {
			answer := operator.Do(http.MethodPost, "/graphql",
				fmt.Sprintf(`{"query": %q, "variables": {"s": "%s"}}`, query, strings.Trim(text, `"`)), "Content-Type: application/json")
			assert.Contains(t, []string{"", "BAD_INPUT", "BAD_REQUEST"}, answer.Code(), "%q in %s: %s", text, query, answer.Body)
			assert.Less(t, answer.Status, 500, answer.Body)
		}
	}
}

func TestAHugeErrorAndTenThousandLongestQueueNamesFitAndNotifyCarriesNoData(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	rig := newRig(t, pgtest.URL(t))
	rig.Handle("loud", func(context.Context, *processors.Job) error {
		return processors.Permanent(errors.New("the start" + strings.Repeat("é", 4<<20)))
	})
	rig.Handle("quiet", func(context.Context, *processors.Job) error { return nil })
	listener, err := pgx.Connect(t.Context(), rig.Options.URL)
	require.NoError(t, err)
	defer listener.Close(t.Context())
	_, err = listener.Exec(t.Context(), `LISTEN jobledger`)
	require.NoError(t, err)

	jobs := make([]intake.Submission, 10_000)
	for i := range jobs {
		jobs[i] = systemtest.Job("quiet", "", fmt.Sprintf("%0512d", i)) // the longest name
	}
	jobs[0].Type = "loud"
	ids := rig.Submit(jobs...)
	hint, err := listener.WaitForNotification(t.Context())
	require.NoError(t, err)
	assert.NoError(t, uuid.Validate(hint.Payload), "a hint is its sender's id and no more")

	rig.Start(app.NodeOptions{Name: "a", Lease: systemtest.Timeout})
	rig.Eventually(func(c *assert.CollectT) { assert.EqualValues(c, len(jobs)-1, succeeded(rig, "quiet")) })
	failed := rig.Await(domain.Failed, ids[0])[0]
	assert.Equal(t, jobs[0].Queues, failed.Queues)
	assert.LessOrEqual(t, len(failed.Error), domain.MaxTextBytes)
	assert.Regexp(t, `^the starté+…$`, failed.Error)
	requireReadModelsAdvance(rig)
}
