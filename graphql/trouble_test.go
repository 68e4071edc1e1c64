package graphql_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
)

func TestALimitedCallerLearnsThatFollowUpsCannotBeMadeButNotOfWhichJob(t *testing.T) {
	route := processors.Func(func(ctx context.Context, job *processors.Job) error {
		return job.FollowUp(ctx, processors.FollowUp{Type: "echo", Payload: job.Payload, Queues: []string{"y"}})
	})
	api := running(t, processors.Type{Name: "route", Processor: route})
	_, err := api.QueryPool.Exec(t.Context(), `ALTER TABLE jobledger.commits ADD CONSTRAINT no_y CHECK (stream <> 'queue-y')`)
	require.NoError(t, err)
	api.As(auth.Operator).Submit("route?queue=q", "x")
	api.As(auth.Operator, "echo").Await(`{channels {kind health lastError}}`, "channels", `[{"kind":"follow-ups","health":"FAILING","lastError":null}]`)
}

func TestAFailedRebuildIsToldFromAStoppedProjection(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{})
	const state, notes = `{projections {name stopped error}}`, `projections.#(name=="notes").[stopped,error]`
	_, err := api.QueryPool.Exec(t.Context(), `
		INSERT INTO jobledger.generations (projection, number, version, stage, error)
		VALUES ('notes', 1, 1, 'live', ''), ('notes', 2, 1, 'building', 'the disk is full')`)
	require.NoError(t, err)
	api.As(auth.Operator).Await(state, notes, `[false,"the disk is full"]`)
	api.As(auth.Viewer).Await(state, notes, `[false,"the rebuild has stopped with an error, which roles that read logs can see"]`)

	_, err = api.QueryPool.Exec(t.Context(), `UPDATE jobledger.generations SET error = 'it broke' WHERE projection = 'notes' AND stage = 'live'`)
	require.NoError(t, err)
	api.As(auth.Operator).Await(state, notes, `[true,"it broke"]`)
}

func TestAnArchiveCountsTheJobsThatItOnlyFlags(t *testing.T) {
	op := running(t).As(auth.Operator)
	head := op.Submit("echo?queue=q", "fail")
	behind := op.Submit("echo?queue=q", "x")
	op.Await(job(head, "state"), "job.state", "FAILED")
	archive := fmt.Sprintf(`mutation {archiveJobs(ids: [%q, %q], reason: "obsolete") {changed flagged}}`, head, behind)
	op.Expect(archive, "archiveJobs", `{"changed":2,"flagged":1}`)
}
