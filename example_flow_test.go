package jobledger_test

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/exampletest"
)

// A job's success can create other jobs, exactly once. Those of one queue's jobs keep their parents' order.
func Example_followUps() {
	order := processors.Func(func(ctx context.Context, job *processors.Job) error {
		return job.FollowUp(ctx, processors.FollowUp{Type: "ship", Payload: job.Payload})
	})
	shipped := make(chan string, 2)
	ship := processors.JSON(func(_ context.Context, job *processors.Job, item string) error {
		shipped <- item + ", from queue " + job.Queue
		return nil
	})
	ctx, node := exampletest.Start(jobledger.Options{Types: []processors.Type{{Name: "order", Processor: order}, {Name: "ship", Processor: ship}}})
	defer node.Stop()

	_, err := node.Submit(ctx,
		jobledger.Job{Type: "order", Value: "a pump", Queues: []string{"acme"}},
		jobledger.Job{Type: "order", Value: "its spare parts", Queues: []string{"acme"}},
	)
	exampletest.Check(err)
	fmt.Println(<-shipped)
	fmt.Println(<-shipped)
	// Output:
	// a pump, from queue ship:acme
	// its spare parts, from queue ship:acme
}
