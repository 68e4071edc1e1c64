package cli

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/processors"
)

func TestAFlowIsShownAndProvedAlsoFromColdStorage(t *testing.T) {
	const followUps = 25
	mapped := strings.Repeat("mapped ", 1000)
	route := processors.Func(func(ctx context.Context, job *processors.Job) error {
		for i := range followUps {
			if err := job.FollowUp(ctx, processors.FollowUp{Type: "deliver", Payload: processors.Payload{Data: fmt.Append(nil, "row ", i)}}); err != nil {
				return err
			}
		}
		return nil
	})
	deliver := processors.Func(func(_ context.Context, job *processors.Job) error {
		job.SetSent(processors.Payload{Data: []byte(mapped)})
		return nil
	})
	r := newAuditRig(t, coldConfig, processors.Type{Name: "route", Processor: route, Retention: time.Millisecond},
		processors.Type{Name: "deliver", Processor: deliver, Retention: time.Millisecond})
	r.serve()
	r.submit("route", "message", "in")
	require.Eventually(t, func() bool {
		return r.ask(`{jobs(filter: {type: "deliver", states: SUCCEEDED}) {totalCount}}`).Get("data.jobs.totalCount").Int() == followUps
	}, time.Minute, 10*time.Millisecond)
	_, root := r.created("message")
	_, child := r.created("row 0")
	verify := []string{"audit", "verify", "--checkpoint", r.checkpoint("checkpoint")}

	restore := r.backUp("blob_pieces")
	r.asSuperuser(`UPDATE blob_pieces SET data = overlay(data PLACING 'X' FROM 1)`)
	tampered := r.fails(verify...)
	assert.Contains(t, tampered, "the sent message has been changed")
	assert.Contains(t, tampered, "the list of follow-ups has been changed")
	restore()

	r.ok("housekeeping", "run", "archive")
	r.ok("housekeeping", "run", "delete")
	require.Equal(t, "1", r.value(`SELECT count(*) FROM jobledger.blobs`), "only the configuration's")
	r.ok(verify...)
	for queue, content := range map[string]string{"in": `\"jobType\":\"deliver\"`, "deliver:in": mapped} {
		r.ok("audit", "export", queue, "--out", r.path("bundle"))
		r.ok(append(verify, "--bundle", r.path("bundle"))...)
		assert.Contains(t, r.read("bundle"), content)
	}

	assert.Equal(t, mapped, r.ok("job", child, "--sent"))
	assert.Contains(t, r.fails("job", root, "--sent"), "no record of what was sent")
	assert.Regexp(t, `Parent +`+root+` +SUCCEEDED +route in in`, r.ok("job", child))
	assert.Regexp(t, `(?s)Follow-ups +`+child+` +SUCCEEDED +deliver in deliver:in.*and 5 more`, r.ok("job", root))
	assert.EqualValues(t, followUps, gjson.Get(r.ok("job", root, "--json"), "children.#").Int())
	assert.Contains(t, r.ok("history", "in"), fmt.Sprintf("followUps=%d  first=%s", followUps, child))
	assert.Contains(t, r.ok("history", "deliver:in"), "parent="+root)
	r.ok("resubmit", child, "--allow-stale", "--reason", "lost")
	assert.Regexp(t, `Copies +\S+ +\w+ +deliver in deliver:in \(a copy\)`, r.ok("job", child))
}
