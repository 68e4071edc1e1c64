package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/jobledger/jobledger/infra/pgserver"
)

// graphile names the peer that is not written in Go, and so is run by a command from outside.
const graphile = "graphile-worker"

// graphileCommand takes a PostgreSQL URL and a workload, and prints figures. Without it, that peer is left out.
var graphileCommand string

// series is one peer on one workload.
type series struct{ peer, workload string }

// comparison is one row of the table: a figure of ours, and the one to hold it against.
type comparison struct {
	name    string
	ours    string // our workload
	against series
	figure  func(figures) float64
}

func rate(f figures) float64 { return f.Rate }

var comparisons = []comparison{
	{"deep, jobs/s", "deep", series{"river", "deep"}, rate},
	{"deep, jobs/s", "deep", series{graphile, "deep"}, rate},
	{"bulk enqueue, jobs/s", "deep", series{"river", "deep"}, func(f figures) float64 { return f.BulkRate }},
	{"wide, jobs/s", "wide", series{"river", "wide"}, rate},
	{"hot, jobs/s", "hot", series{graphile, "hot"}, rate},
	{"blocked, jobs/s", "blocked", series{"jobledger", "wide"}, rate},
	{"enqueue, jobs/s", "enqueue", series{"river", "enqueue"}, rate},
	{"latency p50, ms", "latency", series{"river", "latency"}, func(f figures) float64 { return f.P50 }},
	{"latency p99, ms", "latency", series{"river", "latency"}, func(f figures) float64 { return f.P99 }},
	{"noop, jobs/s", "noop", series{"river", "noop"}, rate},
	{"write, jobs/s", "write", series{"river", "write"}, rate},
	{"call, jobs/s", "call", series{"river", "call"}, rate},
	{"live, jobs/s", "live", series{"river", "live"}, rate},
	{"large, jobs/s", "large", series{"river", "large"}, rate},
	{"nodes8, jobs/s", "nodes8", series{"river", "nodes8"}, rate},
	{"matmas, jobs/s", "matmas", series{"river", "wide"}, rate},
	{"routed, jobs/s", "routed", series{"jobledger", "wide"}, rate},
	{"filling, jobs/s", "filling", series{"jobledger", "hot"}, rate},
	{"filling, added/s", "filling", series{}, func(f figures) float64 { return f.AddRate }},
	{"waiting, jobs/s", "waiting", series{"jobledger", "deep"}, rate},
	{"waiting, node's MB", "waiting", series{}, func(f figures) float64 { return float64(f.PeakMB) }},
	{"waiting, takeover in s", "waiting", series{}, func(f figures) float64 { return f.TakeoverSeconds }},
	{"stored, jobs/s", "stored", series{"jobledger", "deep"}, rate},
	{"stored, first job after s", "stored", series{"jobledger", "deep"}, func(f figures) float64 { return f.StartSeconds }},
	{"rebuild, jobs/s", "stored", series{"jobledger", "deep"}, func(f figures) float64 { return cmp.Or(f.RebuildRate, f.Rate) }},
	{"idle, % of a core", "idle", series{}, func(f figures) float64 { return f.CorePercent }},
	{"idle, bytes grown", "idle", series{}, func(f figures) float64 { return float64(*f.GrownBytes) }},
}

// compare runs every series in turn, each in a process of its own, and prints medians and ratios.
func compare(ctx context.Context, only []string, rounds int) (err error) {
	for _, name := range only {
		if !slices.ContainsFunc(comparisons, func(c comparison) bool { return c.ours == name }) {
			return fmt.Errorf("there is no comparison for %q; flags go before the workloads", name)
		}
	}
	rows := slices.DeleteFunc(slices.Clone(comparisons), func(c comparison) bool { return len(only) > 0 && !slices.Contains(only, c.ours) })
	if rounds < 1 {
		return fmt.Errorf("-rounds is %d; it must be at least 1", rounds)
	}
	for i := range rows {
		if rows[i].against.peer == graphile && graphileCommand == "" {
			rows[i].against = series{}
		}
	}
	rows = slices.CompactFunc(rows, func(a, b comparison) bool { return a.name == b.name && (a.against.peer == "" || b.against.peer == "") })
	dir, err := os.MkdirTemp("", "jobledger-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	server, err := pgserver.Start(ctx, pgserver.Options{
		Dir: dir, Logger: quietLogger(), Settings: map[string]string{"shared_buffers": "1GB", "max_wal_size": "4GB", "max_connections": "300"},
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()

	results := map[series][]figures{}
	for round := range rounds {
		for _, row := range rows {
			pair := []series{{"jobledger", row.ours}, row.against}
			if round%2 == 1 {
				slices.Reverse(pair) // so that neither always runs in the other's wake
			}
			for _, s := range pair {
				if s.peer == "" || len(results[s]) > round {
					continue
				}
				f, err := measure(ctx, server.URL(), s)
				if err != nil {
					return err
				}
				results[s] = append(results[s], f)
			}
		}
	}
	return report(rows, results)
}

func measure(ctx context.Context, url string, s series) (f figures, err error) {
	self, err := os.Executable()
	if err != nil {
		return f, err
	}
	command := []string{self, "-peer", s.peer, "-large", strconv.Itoa(largeJobs), "-idocs", strconv.Itoa(routedIDocs), "-shrink", strconv.Itoa(shrink)}
	if s.peer == graphile {
		command = strings.Fields(graphileCommand)
	}
	child := exec.CommandContext(ctx, command[0], append(command[1:], url, s.workload)...)
	child.Stderr = os.Stderr
	line, err := child.Output()
	if err == nil {
		log.Print(string(line))
		err = json.Unmarshal(line, &f)
	}
	if err == nil && s.peer == "jobledger" && f.OrderViolations > 0 {
		err = fmt.Errorf("%d jobs ran out of order", f.OrderViolations)
	}
	if err != nil {
		return f, fmt.Errorf("%s on %s: %w", s.workload, s.peer, err)
	}
	return f, nil
}

// report prints each side's median, and the median and the range of the rounds' ratios.
func report(rows []comparison, results map[series][]figures) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "median\tJobledger\tagainst\t\tratio\trange of ratios")
	for _, row := range rows {
		ours := row.values(results[series{"jobledger", row.ours}])
		fmt.Fprintf(table, "%s\t%.5g", row.name, median(ours))
		if row.against.peer == "" {
			fmt.Fprintln(table, "\t\t\t\t")
			continue
		}
		theirs := row.values(results[row.against])
		ratios := make([]float64, len(ours))
		for round := range ratios {
			ratios[round] = ours[round] / theirs[round]
		}
		fmt.Fprintf(table, "\t%s %s\t%.5g\t%.2f\t%.2f to %.2f\n",
			row.against.peer, row.against.workload, median(theirs), median(ratios), slices.Min(ratios), slices.Max(ratios))
	}
	return table.Flush()
}

func (c comparison) values(runs []figures) []float64 {
	values := make([]float64, len(runs))
	for i, f := range runs {
		values[i] = c.figure(f)
	}
	return values
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}
