// Bench measures Jobledger through its public Go API, beside River.
//
//	go run -C bench . compare [workload...]             both in turn, on a PostgreSQL of its own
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
	flag.IntVar(&million, "large", million, "how many jobs the workloads waiting and stored have")
	flag.IntVar(&routedIDocs, "idocs", routedIDocs, "how many IDocs the workload routed has")
	flag.StringVar(&graphileCommand, "graphile", "", "a command that runs graphile-worker, given a PostgreSQL URL and a workload, and prints the same JSON line")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	switch args := flag.Args(); {
	case len(args) > 0 && args[0] == "compare":
		err = compare(ctx, args[1:], *rounds)
	case len(args) == 3 && args[0] == "node":
		err = serveNode(ctx, args[1], args[2], *concurrency)
	case len(args) == 2 && workloads[args[1]] != nil && peers[*peerName] != nil:
		err = runOne(ctx, *peerName, args[0], args[1], *profile)
	default:
		log.Printf("usage: bench compare [workload...]\n       bench [-peer river] <postgres-url> <workload>\nworkloads: %s",
			strings.Join(slices.Sorted(maps.Keys(workloads)), ", "))
		os.Exit(2)
	}
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func runOne(ctx context.Context, peerName, url, workload, profile string) error {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return err
	}
	config.MaxConns = 32
	db, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	defer db.Close()
	r := &run{db: db, url: url, schemas: schemasOf[peerName], profile: profile}
	if err := r.dropSchemas(ctx); err != nil {
		return err
	}
	if r.peer, err = peers[peerName](ctx, db, r.handle); err != nil {
		return err
	}
	defer r.peer.close()
	figures, err := workloads[workload](ctx, r)
	if err != nil {
		return fmt.Errorf("%s on %s: %w", workload, peerName, err)
	}
	figures.Peer, figures.Workload = peerName, workload
	return json.NewEncoder(os.Stdout).Encode(figures)
}
