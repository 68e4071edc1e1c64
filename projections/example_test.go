package projections_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/tests/exampletest"
)

// A projection that keeps a row for each failed attempt.
func ExampleProjection() {
	failures := projections.Projection{
		Name:    "failures",
		Version: 1,
		Tables:  `CREATE TABLE failures (job uuid, attempt int, error text)`,
		Apply: func(ctx context.Context, batch *projections.Batch) error {
			for _, commit := range batch.Commits {
				for _, event := range commit.Events {
					failed, ok := event.Fact.(*domain.JobFailed)
					if !ok {
						continue
					}
					_, err := batch.Tx.Exec(ctx, `INSERT INTO failures VALUES ($1, $2, $3)`, event.Job, failed.Attempt, failed.Error)
					if err != nil {
						return err
					}
				}
			}
			return nil
		},
	}
	deliver := processors.Func(func(context.Context, *processors.Job) error { return errors.New("no such plant") })
	ctx, node := exampletest.Start(jobledger.Options{
		Types:       []processors.Type{{Name: "deliver", Processor: deliver, Attempts: 2, Backoff: time.Millisecond}},
		Projections: []projections.Projection{failures},
	})
	defer node.Stop()

	node.SubmitAndWait(ctx, jobledger.Job{Type: "deliver"})
	fmt.Println(node.AwaitRow(ctx, `SELECT error FROM jobledger.failures WHERE attempt = 2`))
	// Output: no such plant
}

// A projection can read payloads, and so make a table of what the messages say.
func ExampleBatch_Payload() {
	notes := projections.Projection{
		Name:    "notes",
		Version: 1,
		Tables:  `CREATE TABLE notes (queue text, note text)`,
		Apply: func(ctx context.Context, batch *projections.Batch) error {
			for _, commit := range batch.Commits {
				created, ok := commit.Events[0].Fact.(*domain.JobCreated) // it is always alone in its commit
				if !ok || created.Type != "note" {
					continue
				}
				payload, err := batch.Payload(ctx, commit)
				if err != nil {
					return err
				}
				_, err = batch.Tx.Exec(ctx, `INSERT INTO notes VALUES ($1, $2)`, created.Queues[0], string(payload))
				if err != nil {
					return err
				}
			}
			return nil
		},
	}
	ctx, node := exampletest.Start(jobledger.Options{
		Types:       []processors.Type{{Name: "note"}},
		Projections: []projections.Projection{notes},
	})
	defer node.Stop()

	_, err := node.Submit(ctx, jobledger.Job{Type: "note", Payload: []byte("keep dry"), Queues: []string{"4711"}})
	exampletest.Check(err)
	fmt.Println(node.AwaitRow(ctx, `SELECT note FROM jobledger.notes WHERE queue = '4711'`))
	// Output: keep dry
}
