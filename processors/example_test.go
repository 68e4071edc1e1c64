package processors_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/exampletest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// A job type can work out each job's queue from its payload, so that senders need not know the rule.
func ExampleJSONQueue() {
	type change struct {
		Material string `json:"material"`
		Price    int    `json:"price"`
	}
	prices := processors.Type{
		Name:  "price",
		Queue: processors.JSONQueue(func(c change) string { return "material:" + c.Material }),
		Processor: processors.JSON(func(_ context.Context, job *processors.Job, c change) error {
			fmt.Println(job.Queue, "costs", c.Price)
			return nil
		}),
	}
	ctx, node := exampletest.Start(jobledger.Options{Types: []processors.Type{prices}})
	defer node.Stop()

	node.SubmitAndWait(ctx,
		jobledger.Job{Type: "price", Value: change{"4711", 10}},
		jobledger.Job{Type: "price", Value: change{"4711", 12}},
	)
	// Output:
	// material:4711 costs 10
	// material:4711 costs 12
}

// What a job writes through its transaction takes effect once, however many attempts it needs.
func ExampleJob_Tx() {
	book := processors.Func(func(ctx context.Context, job *processors.Job) error {
		tx, err := job.Tx(ctx)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `INSERT INTO public.bookings VALUES ($1)`, job.ID); err != nil {
			return err
		}
		if job.Attempt == 1 {
			return errors.New("something goes wrong after the insert")
		}
		return nil
	})
	ctx, node := exampletest.Start(jobledger.Options{Types: []processors.Type{{Name: "book", Processor: book, Backoff: time.Millisecond}}})
	defer node.Stop()
	_, err := node.DB.Exec(ctx, `CREATE TABLE public.bookings (job uuid)`)
	exampletest.Check(err)

	status := node.SubmitAndWait(ctx, jobledger.Job{Type: "book"})
	var bookings int
	exampletest.Check(node.DB.QueryRow(ctx, `SELECT count(*) FROM public.bookings`).Scan(&bookings))
	fmt.Printf("%s after %d attempts, with %d booking\n", status.State, status.Attempts, bookings)
	// Output: SUCCEEDED after 2 attempts, with 1 booking
}

// A permanent error fails the job at once, although it has attempts left.
func ExamplePermanent() {
	deliver := processors.Func(func(context.Context, *processors.Job) error {
		return processors.Permanent(errors.New("there is no plant 9999"))
	})
	ctx, node := exampletest.Start(jobledger.Options{Types: []processors.Type{{Name: "deliver", Processor: deliver, Attempts: 5}}})
	defer node.Stop()

	status := node.SubmitAndWait(ctx, jobledger.Job{Type: "deliver"})
	fmt.Printf("%s after %d attempt: %s\n", status.State, status.Attempts, status.Error)
	// Output: FAILED after 1 attempt: there is no plant 9999
}

// A job outlasts an outage of the system that it needs, even with a single attempt.
func ExampleUnavailable() {
	calls := 0
	deliver := processors.Func(func(context.Context, *processors.Job) error {
		calls++
		if calls <= 3 {
			return processors.Unavailable(errors.New("connection refused"), 0)
		}
		return nil
	})
	jobType := processors.Type{Name: "deliver", Processor: deliver, Attempts: 1, Backoff: time.Millisecond}
	ctx, node := exampletest.Start(jobledger.Options{Types: []processors.Type{jobType}})
	defer node.Stop()

	status := node.SubmitAndWait(ctx, jobledger.Job{Type: "deliver"})
	fmt.Printf("%s after %d attempt\n", status.State, status.Attempts)
	// Output: SUCCEEDED after 1 attempt
}

// Text decodes a payload by the charset that it declares.
func ExamplePayload_Text() {
	payload := processors.Payload{ContentType: "text/plain; charset=iso-8859-1", Data: []byte("Gr\xf6\xdfe")}
	fmt.Println(payload.Text())
	// Output: Größe <nil>
}
