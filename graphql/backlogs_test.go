package graphql_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
)

func TestBacklogsSayWhatHoldsEachJobType(t *testing.T) {
	away := processors.Type{Name: "away", Backoff: time.Hour, Processor: processors.Func(func(context.Context, *processors.Job) error {
		return processors.Unavailable(errors.New("no answer"), 0)
	})}
	api := running(t, away)
	op := api.As(auth.Operator)
	const query = `{backlogs {type unfinished failed retrying obstacles {kind}}}`
	const rows = "backlogs.#.[type,unfinished,failed,retrying,obstacles.#.kind]"
	op.Await(job(op.Submit("echo", "x"), "state"), "job.state", "SUCCEEDED")
	op.Await(query, "backlogs", `[]`)

	op.Submit("echo?queue=f", "fail")
	op.Submit("echo?queue=f", "x")
	op.Submit("away", "x")
	op.Expect(`mutation {pause(what: TYPE, name: "other") {changed}}`, "pause.changed", "1")
	op.Await(query, rows, `[["away",1,0,1,["OUTAGE"]],["echo",2,1,0,[]],["other",0,0,0,["PAUSED"]]]`)

	op.Expect(`mutation {pause(what: QUEUE, name: "p") {changed}}`, "pause.changed", "1")
	op.Submit("echo?queue=p", "x")
	api.As(auth.Viewer, "echo").Await(query, rows, `[["echo",3,1,0,["PAUSED"]]]`)
}
