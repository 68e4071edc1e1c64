package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
	"github.com/jobledger/jobledger/processors/jq"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/processors/route"
)

const routeType = "sap"

// routedIDocs is the size of the workload routed.
var routedIDocs = 10_000

// receivers each have a condition that holds for every sample IDoc.
var receivers = []struct{ name, when string }{
	{"to-mes", `.EDI_DC40.MESTYP == "MATMAS"`},
	{"to-warehouse", `any(.E1MARAM[]?.E1MARCM[]?; .WERKS == "2100")`},
	{"to-shop", `any(.E1MARAM[]?.E1MAKTM[]?; .SPRAS_ISO == "EN")`},
}

// routedTypes is a route, as a configuration with the queue {idoc: material} makes it, and receivers that only call handle.
func routedTypes(handle func(message) error) (types []processors.Type, _ error) {
	receive := processors.Func(func(_ context.Context, job *processors.Job) error { return handle(message{Key: job.Queue}) })
	var rules route.Rules
	for _, receiver := range receivers {
		when, err := jq.Compile(receiver.when, jq.Options{Name: receiver.name})
		if err != nil {
			return nil, err
		}
		rules = append(rules, route.Rule{Type: receiver.name, When: when})
		types = append(types, processors.Type{Name: receiver.name, Processor: receive, Attempts: 1})
	}
	router := route.New(route.Options{Rules: rules, Splitter: matmas.Type().Processor.(processors.Splitter)})
	return append(types, processors.Type{Name: routeType, Processor: router, Attempts: 1}), nil
}

// routed drains IDocs of as many materials, each of which goes to all receivers. Its jobs are the routes and the deliveries.
func routed(ctx context.Context, r *run, p *jobledgerPeer) (figures, error) {
	jobs := make([]jobledger.Job, routedIDocs)
	for i := range jobs {
		jobs[i] = jobledger.Job{Type: routeType, ContentType: sampleidoc.ContentType, Payload: sampleidoc.Material(fmt.Sprint("M", i), 1)}
	}
	for chunk := range slices.Chunk(jobs, 1000) {
		if err := p.submit(ctx, chunk); err != nil {
			return figures{}, err
		}
	}
	if err := r.rest(ctx); err != nil {
		return figures{}, err
	}
	f, err := timeDrain(ctx, r, routedIDocs*len(receivers), func(ctx context.Context) error {
		for _, receiver := range receivers {
			if _, err := p.await(ctx, receiver.name, routedIDocs); err != nil {
				return err
			}
		}
		return nil
	})
	// A delivery's route has succeeded before it.
	f.Jobs += f.Jobs / len(receivers)
	f.Rate = rounded(float64(f.Jobs) / f.Seconds)
	return f, err
}
