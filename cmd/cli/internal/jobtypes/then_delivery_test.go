package jobtypes

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestThenFailsBeforeTheDeliveryUnlessItNeedsTheReply(t *testing.T) {
	var requests atomic.Int64
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
	}))
	defer echo.Close()
	types, err := built(t, `post:
    processor: http
    url: `+echo.URL+`
    then:
      - {type: next, when: '$output.reply + 1 > 0', send: output}
      - {type: next, when: '.size + 1 > 0'}
  next: {queue: {json: order}}`, processors.Type{Name: "next"})
	require.NoError(t, err)
	rig := systemtest.New(t)
	rig.Options.Types = []processors.Type{types["post"], types["next"]}
	rig.StartCluster("a")
	fail := func(queue, payload string) (summary string) {
		return rig.Await(domain.Failed, rig.Submit(systemtest.Job("post", payload, queue))...)[0].Summary
	}

	assert.Contains(t, fail("condition", `{"order":"1","size":"ten"}`), "job_types.post.then.when")
	assert.Contains(t, fail("payload", `{"size":10}`), "a follow-up of type next is refused")
	assert.Zero(t, requests.Load())

	assert.Contains(t, fail("reply", `{"order":"1","reply":"ten"}`), "the receiver has the message, and a restart sends it again")
	assert.EqualValues(t, 1, requests.Load())

	sound := rig.Await(domain.Succeeded, rig.Submit(systemtest.Job("post", `{"order":"1"}`, "sound"))...)[0]
	events := rig.Events(sound.Stream(), sound.ID)
	assert.Equal(t, 2, events[len(events)-1].Fact.(*domain.JobSucceeded).FollowUps.Count, "the check makes none")
}
