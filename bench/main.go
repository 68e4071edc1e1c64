// Bench measures Jobledger through its public Go API, beside River.
//
//	go run -C bench . compare [-rounds 5] [workload...]   both in turn, on a PostgreSQL of its own
//	go run -C bench . [-peer river] <postgres-url> <workload>   one run; prints one JSON line
//
// A single run drops the peer's schemas in the database that it is given.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgxpool"
)

func main() {
	log.SetFlags(0)
	peerName := flag.String("peer", "jobledger", "jobledger or river")
	rounds := flag.Int("rounds", 3, "how often compare runs each workload")
	profile := flag.String("cpuprofile", "", "write a CPU profile of the timed part to this file")
	concurrency := flag.Int("concurrency", workers, "of a node process, which workloads start by themselves")
	flag.IntVar(&largeJobs, "large", largeJobs, "how many jobs the workloads waiting and stored have")
	flag.IntVar(&routedIDocs, "idocs", routedIDocs, "how many IDocs the workload routed has")
	flag.StringVar(&graphileCommand, "graphile", "", "a command that runs graphile-worker, given a PostgreSQL URL and a workload, and prints the same JSON line")
	flag.IntVar(&shrink, "shrink", shrink, "divide the sizes of the everyday workloads by this")
	flag.Parse()
	args := flag.Args()
	comparing := len(args) > 0 && args[0] == "compare"
	if comparing {
		_ = flag.CommandLine.Parse(args[1:]) // flags may follow the word too; a wrong one ends the program
	}
	if shrink < 1 {
		log.Fatalf("-shrink is %d; it must be at least 1", shrink)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	switch {
	case comparing:
		err = compare(ctx, flag.Args(), *rounds)
	case len(args) == 3 && args[0] == "node":
		err = serveNode(ctx, args[1], args[2], *concurrency)
	case len(args) == 2 && peers[*peerName] != nil:
		err = runOne(ctx, *peerName, args[0], args[1], *profile)
	default:
		log.Printf("usage: bench compare [workload...]\n       bench [-peer river] <postgres-url> <workload>\nworkloads: %s", workloadNames())
		os.Exit(2)
	}
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func workloadNames() string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(workloads)), maps.Keys(everydays))
	slices.Sort(names)
	return strings.Join(names, ", ")
}

func runOne(ctx context.Context, peerName, url, workload, profile string) error {
	w, found := workloadNamed(workload)
	if !found {
		return fmt.Errorf("there is no workload %q; the workloads are %s", workload, workloadNames())
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return err
	}
	config.MaxConns = w.setup.connections
	pools := make([]*pgxpool.Pool, w.setup.nodes)
	for i := range pools {
		if pools[i], err = pgxpool.NewWithConfig(ctx, config.Copy()); err != nil {
			return err
		}
		defer pools[i].Close()
	}
	r := &run{db: pools[0], url: url, schemas: schemasOf[peerName], profile: profile, pause: w.setup.pause}
	if err := r.dropSchemas(ctx); err != nil {
		return err
	}
	if r.peer, err = peers[peerName](ctx, w.setup, pools, r.handle); err != nil {
		return err
	}
	defer r.peer.close()
	figures, err := w.measure(ctx, r)
	if err != nil {
		return fmt.Errorf("%s on %s: %w", workload, peerName, err)
	}
	figures.Peer, figures.Workload = peerName, workload
	return json.NewEncoder(os.Stdout).Encode(figures)
}
