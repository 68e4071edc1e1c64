package jobledger_test

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/exampletest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// printer is a job type that prints its payload.
var printer = processors.Type{Name: "print", Processor: processors.JSON(func(_ context.Context, _ *processors.Job, text string) error {
	fmt.Println(text)
	return nil
})}

// A whole program: it opens Jobledger, runs a node, and submits jobs, which run in the order of their queue.
func Example() {
	url, drop, err := pgtest.NewDatabase() // stands for the URL of your database
	exampletest.Check(err)
	defer func() { exampletest.Check(drop()) }()

	greet := processors.JSON(func(_ context.Context, job *processors.Job, name string) error {
		fmt.Printf("hello, %s, from queue %s\n", name, job.Queue)
		return nil
	})
	ctx, stop := context.WithCancel(context.Background())
	client, err := jobledger.Open(ctx, jobledger.Options{
		DatabaseURL: url,
		Types:       []processors.Type{{Name: "greet", Processor: greet}},
	})
	exampletest.Check(err)
	defer client.Close()

	stopped := make(chan error)
	go func() { stopped <- client.Run(ctx, jobledger.Node{}) }()

	jobs, err := client.Submit(ctx,
		jobledger.Job{Type: "greet", Value: "Earth", Queues: []string{"planets"}},
		jobledger.Job{Type: "greet", Value: "Mars", Queues: []string{"planets"}},
	)
	exampletest.Check(err)
	status, err := client.Wait(ctx, jobs[1].ID)
	exampletest.Check(err)
	fmt.Println(status.State)

	stop()
	exampletest.Check(<-stopped)
	// Output:
	// hello, Earth, from queue planets
	// hello, Mars, from queue planets
	// SUCCEEDED
}

// With an idempotency key, a submission can be repeated safely.
func ExampleClient_Submit_idempotencyKey() {
	ctx, node := exampletest.Start(jobledger.Options{Types: []processors.Type{printer}})
	defer node.Stop()

	job := jobledger.Job{Type: "print", Value: "ship order 17", Queues: []string{"orders"}, IdempotencyKey: "order-17"}
	first, err := node.Submit(ctx, job)
	exampletest.Check(err)
	again, err := node.Submit(ctx, job)
	exampletest.Check(err)

	node.SubmitAndWait(ctx, jobledger.Job{Type: "print", Value: "ship order 18", Queues: []string{"orders"}})
	fmt.Println("duplicate:", again[0].Duplicate)
	fmt.Println("same job:", again[0].ID == first[0].ID)
	// Output:
	// ship order 17
	// ship order 18
	// duplicate: true
	// same job: true
}

// A job can wait for one of another queue.
func ExampleClient_Submit_dependency() {
	ctx, node := exampletest.Start(jobledger.Options{Types: []processors.Type{printer}})
	defer node.Stop()

	// The pause holds the material back, so the order would run first if it did not wait.
	materials := domain.Switch{What: domain.PausedQueue, Name: "materials"}
	operator := domain.Request{Actor: "night shift"}
	_, err := node.Commands().Pause(ctx, materials, operator)
	exampletest.Check(err)

	material, err := node.Submit(ctx, jobledger.Job{Type: "print", Value: "create the material", Queues: []string{"materials"}})
	exampletest.Check(err)
	order, err := node.Submit(ctx, jobledger.Job{Type: "print", Value: "order it", DependsOn: []uuid.UUID{material[0].ID}})
	exampletest.Check(err)
	node.SubmitAndWait(ctx, jobledger.Job{Type: "print", Value: "unrelated work"})

	_, err = node.Commands().Resume(ctx, materials, operator)
	exampletest.Check(err)
	_, err = node.Wait(ctx, order[0].ID)
	exampletest.Check(err)
	// Output:
	// unrelated work
	// create the material
	// order it
}

// A job that is submitted in your transaction exists only if that commits.
func ExampleClient_SubmitTx() {
	ctx, node := exampletest.Start(jobledger.Options{Types: []processors.Type{printer}})
	defer node.Stop()

	tx, err := node.DB.Begin(ctx)
	exampletest.Check(err)
	_, err = node.SubmitTx(ctx, tx, jobledger.Job{Type: "print", Value: "rolled back", Queues: []string{"orders"}})
	exampletest.Check(err)
	exampletest.Check(tx.Rollback(ctx))

	tx, err = node.DB.Begin(ctx)
	exampletest.Check(err)
	jobs, err := node.SubmitTx(ctx, tx, jobledger.Job{Type: "print", Value: "committed", Queues: []string{"orders"}})
	exampletest.Check(err)
	exampletest.Check(tx.Commit(ctx))

	// The job enters its queue a moment after the commit. Until then it is not found.
	for {
		_, err = node.Wait(ctx, jobs[0].ID)
		if refusal, ok := errors.AsType[*commands.Error](err); !ok || refusal.Code != commands.NotFound {
			break
		}
	}
	exampletest.Check(err)
	// Output: committed
}

// A job can leave a result behind.
func ExampleClient_Result() {
	square := processors.JSON(func(_ context.Context, job *processors.Job, n int) error {
		return job.SetJSONResult(map[string]int{"square": n * n})
	})
	ctx, node := exampletest.Start(jobledger.Options{Types: []processors.Type{{Name: "square", Processor: square}}})
	defer node.Stop()

	jobs, err := node.Submit(ctx, jobledger.Job{Type: "square", Value: 12})
	exampletest.Check(err)
	_, err = node.Wait(ctx, jobs[0].ID)
	exampletest.Check(err)
	result, err := node.Result(ctx, jobs[0].ID)
	exampletest.Check(err)
	text, err := io.ReadAll(result)
	exampletest.Check(err)
	fmt.Println(string(text))
	// Output: {"square":144}
}

// A failed job blocks its queue until an operator restarts or archives it.
func ExampleClient_Commands() {
	broken := processors.Type{Name: "broken", Attempts: 1, Processor: processors.Func(func(context.Context, *processors.Job) error {
		return errors.New("no such plant")
	})}
	ctx, node := exampletest.Start(jobledger.Options{Types: []processors.Type{broken, printer}})
	defer node.Stop()

	jobs, err := node.Submit(ctx,
		jobledger.Job{Type: "broken", Queues: []string{"4711"}},
		jobledger.Job{Type: "print", Value: "the job behind it runs", Queues: []string{"4711"}},
	)
	exampletest.Check(err)
	status, err := node.Wait(ctx, jobs[0].ID)
	exampletest.Check(err)
	fmt.Printf("%s: %s\n", status.State, status.Error)

	outcome, err := node.Commands().Archive(ctx, commands.Order{
		Request:   domain.Request{Actor: "night shift", Reason: "the plant is closed"},
		Selection: domain.Selection{IDs: []uuid.UUID{jobs[0].ID}},
	})
	exampletest.Check(err)
	_, err = node.Wait(ctx, jobs[1].ID)
	exampletest.Check(err)
	fmt.Println("archived:", outcome.Changed)
	// Output:
	// FAILED: no such plant
	// the job behind it runs
	// archived: 1
}
