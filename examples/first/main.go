// First submits a job and runs a node until Ctrl-C.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/processors"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	greet := processors.Type{Name: "greet", Processor: processors.JSON(func(_ context.Context, job *processors.Job, name string) error {
		log.Printf("hello, %s, from queue %s", name, job.Queue)
		return nil
	})}
	client, err := jobledger.Open(ctx, jobledger.Options{DatabaseURL: os.Getenv("DATABASE_URL"), Types: []processors.Type{greet}})
	if err == nil {
		_, err = client.Submit(ctx, jobledger.Job{Type: "greet", Value: "world", Queues: []string{"greetings"}})
	}
	if err == nil {
		err = client.Run(ctx, jobledger.Node{})
	}
	if stop(); err != nil {
		log.Fatal(err)
	}
}
