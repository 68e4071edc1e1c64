package jobledgertest_test

import (
	"context"
	"testing"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/jobledgertest"
	"github.com/jobledger/jobledger/processors"
)

// t stands for the parameter of your test function.
var t *testing.T

// An order makes an invoice. That type has no processor here, so its job waits as it was made.
func ExampleRig_RunUntilIdle() {
	orders := processors.Type{Name: "order", Processor: processors.Func(func(ctx context.Context, job *processors.Job) error {
		return job.FollowUp(ctx, processors.FollowUp{Type: "invoice", Payload: job.Payload})
	})}
	rig := jobledgertest.Start(t, orders, processors.Type{Name: "invoice"})

	order := rig.RunUntilIdle(jobledger.Job{Type: "order", Payload: []byte("a pump"), Queues: []string{"acme"}})[0]
	if len(order.FollowUps) != 1 || order.FollowUps[0].Queue != "invoice:acme" {
		t.Fatalf("%+v", order)
	}
}
