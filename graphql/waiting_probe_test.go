package graphql_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
)

func TestAQueueStaysStalledWhileItsOnlyJobProbes(t *testing.T) {
	t.Parallel()
	const cause = "the token endpoint is silent"
	var refused atomic.Bool
	probing, back := make(chan struct{}), make(chan struct{})
	mes := processors.Type{Name: "to-mes", Backoff: time.Millisecond, Processor: processors.Func(func(ctx context.Context, _ *processors.Job) error {
		if !refused.Swap(true) {
			return processors.Unavailable(processors.WithSummary(errors.New("silence"), cause), 0)
		}
		close(probing)
		select {
		case <-back:
		case <-ctx.Done():
		}
		return nil
	})}
	op := apitest.Start(t, apitest.Options{Types: []processors.Type{mes}}).StartNode(app.NodeOptions{}).As(auth.Operator)
	id := op.Submit("to-mes?queue=m", "x")
	<-probing
	op.Await(`{job(id: "`+id+`") {state} stalls {kind cause queues waiting}}`, "[job.state,"+stallRows+"]", `["RUNNING",[["OUTAGE","`+cause+`",1,0]]]`)
	close(back)
	op.Await(stallsQuery, stallRows, `[]`)
}
