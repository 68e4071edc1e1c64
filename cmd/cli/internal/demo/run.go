package demo

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/operate"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
)

const (
	// Several messages for each material let the check see their order.
	messagesEach = 4
	packetSize   = 250
	checkAtOnce  = 200
	// progressTimeout is how long the demo waits without seeing any progress.
	progressTimeout = time.Minute
)

// demoRun is the demo's story, told through the public API alone.
type demoRun struct {
	*remote.Client
	nodes    []*demoNode
	database string
	jobs     int

	// The example flow's file, and the variables that nodes need for it.
	configuration string
	variables     []string
}

// Job i is for material i mod materials, so a material's messages lie far apart.
func (d *demoRun) materials() int { return (d.jobs + messagesEach - 1) / messagesEach }

func materialNumber(index int) string { return fmt.Sprintf("DEMO-%06d", index+1) }

// packet holds the IDocs of some jobs, as SAP collects them.
func (d *demoRun) packet(from, to int) []byte {
	const opening, closing = "<MATMAS05>", "</MATMAS05>"
	packet := []byte(opening)
	for i := from; i < to; i++ {
		_, idoc, _ := bytes.Cut(sampleidoc.Material(materialNumber(i%d.materials()), i/d.materials()+1), []byte(opening))
		idoc, _, _ = bytes.Cut(idoc, []byte(closing))
		packet = append(packet, idoc...)
	}
	return append(packet, closing...)
}

func (d *demoRun) say(format string, args ...any) { fmt.Fprintf(d.Stdout, format+"\n", args...) }

func (d *demoRun) play(ctx context.Context) error {
	for _, step := range []func(context.Context) error{d.awaitCluster, d.submit, d.dispatch, d.execute, d.check} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// await polls a measure until it reaches its goal, and gives up if it stops changing.
func (d *demoRun) await(ctx context.Context, what string, goal int, measure func() (int64, error)) error {
	last, changed := int64(0), time.Now()
	return remote.Poll(ctx, func() (bool, error) {
		now, err := measure()
		if now != last {
			last, changed = now, time.Now()
		}
		if err == nil && time.Since(changed) > progressTimeout {
			err = fmt.Errorf("%s has stood at %d of %d for %s", what, now, goal, progressTimeout)
		}
		return now >= int64(goal), err
	})
}

func (d *demoRun) awaitCluster(ctx context.Context) error {
	var data operate.ClusterData
	err := d.await(ctx, "the number of working nodes", len(d.nodes), func() (working int64, err error) {
		data, err = remote.Query[operate.ClusterData](ctx, d.Client, operate.ClusterQuery, nil)
		for _, node := range data.Cluster.Nodes {
			if node.Alive && node.Slots > 0 {
				working++
			}
		}
		return working, err
	})
	if err == nil {
		d.say("Started PostgreSQL and %s; %s is the orchestrator.", terminal.Counted(len(d.nodes), "node"), data.Cluster.Orchestrator)
	}
	return err
}

func (d *demoRun) setSwitches(ctx context.Context, mutation string, parts ...domain.Pausable) error {
	for _, part := range parts {
		if _, err := operate.SetSwitch(ctx, d.Client, mutation, domain.Switch{What: part}, "demo"); err != nil {
			return err
		}
	}
	return nil
}

func (d *demoRun) counts(ctx context.Context, jobType string) (map[domain.State]int64, error) {
	data, err := remote.Query[struct{ Stats []operate.StateCount }](ctx, d.Client, `{ stats(type: "`+jobType+`") { state count } }`, nil)
	counts := map[domain.State]int64{}
	for _, s := range data.Stats {
		counts[s.State] = s.Count
	}
	if stuck := counts[domain.Failed] + counts[domain.Blacklisted]; stuck > 0 {
		return counts, fmt.Errorf("%s failed", terminal.Counted(stuck, "job"))
	}
	return counts, err
}

func (d *demoRun) submit(ctx context.Context) error {
	if err := d.setSwitches(ctx, "pause", domain.Orchestrator, domain.Poller, domain.Executor); err != nil {
		return err
	}
	began, progress := time.Now(), terminal.NewProgress(d.Stderr, "Submitting")
	defer progress.Close()
	for from := 0; from < d.jobs; from += packetSize {
		to := min(from+packetSize, d.jobs)
		if err := d.send(ctx, d.nodes[from/packetSize%len(d.nodes)], config.MaterialType, sampleidoc.ContentType, d.packet(from, to)); err != nil {
			return err
		}
		progress.Set(int64(to), int64(d.jobs))
	}
	took := time.Since(began)
	progress.Close()
	counts, err := d.counts(ctx, config.MaterialType)
	if err != nil {
		return err
	}
	if counts[domain.Created] != int64(d.jobs) {
		return fmt.Errorf("with everything paused, all %d jobs should be CREATED, but they are %v", d.jobs, counts)
	}
	d.say("Submitted %s for %s in %.2f s, with everything paused: all %s are CREATED.",
		terminal.Counted(d.jobs, "IDoc"), terminal.Counted(d.materials(), "material"), took.Seconds(), terminal.Count(counts[domain.Created]))
	return nil
}

func (d *demoRun) dispatch(ctx context.Context) error {
	began := time.Now()
	if err := d.setSwitches(ctx, "resume", domain.Orchestrator); err != nil {
		return err
	}
	var counts map[domain.State]int64
	err := d.await(ctx, "the number of planned jobs", d.jobs, func() (_ int64, err error) {
		counts, err = d.counts(ctx, config.MaterialType)
		return min(counts[domain.Queued], int64(d.jobs-d.materials())) + counts[domain.Dispatched], err
	})
	if err != nil {
		return err
	}
	took := time.Since(began)
	var shares []string
	for _, node := range d.nodes {
		data, err := remote.Query[struct{ Jobs remote.Page[remote.Job] }](ctx, d.Client,
			`query($node: String) { jobs(filter: {states: [DISPATCHED], node: $node}, first: 1) { totalCount } }`, apiclient.Variables{"node": node.name})
		if err != nil {
			return err
		}
		shares = append(shares, node.name+": "+terminal.Count(data.Jobs.TotalCount))
	}
	d.say("Resumed the orchestrator. After %.2f s, %s are DISPATCHED (%s), one for each material, and %s are QUEUED behind them.",
		took.Seconds(), terminal.Count(counts[domain.Dispatched]), strings.Join(shares, ", "), terminal.Count(counts[domain.Queued]))
	return nil
}

func (d *demoRun) execute(ctx context.Context) error {
	if err := d.setSwitches(ctx, "resume", domain.Poller); err != nil {
		return err
	}
	began, progress := time.Now(), terminal.NewProgress(d.Stderr, "Running")
	if err := d.setSwitches(ctx, "resume", domain.Executor); err != nil {
		return err
	}
	err := d.await(ctx, "the number of finished jobs", d.jobs, func() (int64, error) {
		counts, err := d.counts(ctx, config.MaterialType)
		if err == nil {
			progress.Set(counts[domain.Succeeded], int64(d.jobs))
		}
		return counts[domain.Succeeded], err
	})
	took := time.Since(began).Seconds()
	progress.Close()
	if err == nil {
		d.say("Resumed the pollers and executors: %s SUCCEEDED in %.2f s, which is %s jobs/s.",
			terminal.Counted(d.jobs, "job"), took, terminal.Count(int(float64(d.jobs)/took+0.5)))
	}
	return err
}

// check compares every material with the last message that was sent for it.
func (d *demoRun) check(ctx context.Context) error {
	type material struct {
		Revision    int
		Description string
	}
	for from := 0; from < d.materials(); from += checkAtOnce {
		to := min(from+checkAtOnce, d.materials())
		var fields strings.Builder
		for i := from; i < to; i++ {
			fmt.Fprintf(&fields, "m%d: material(number: %q) { revision description }\n", i, materialNumber(i))
		}
		found, err := remote.Query[map[string]material](ctx, d.Client, "{"+fields.String()+"}", nil)
		if err != nil {
			return err
		}
		for i := from; i < to; i++ {
			messages := (d.jobs-1-i)/d.materials() + 1
			if got, want := found[fmt.Sprint("m", i)], (material{messages, sampleidoc.Description(materialNumber(i), messages)}); got != want {
				return fmt.Errorf("material %s is %+v, and should be %+v", materialNumber(i), got, want)
			}
		}
	}
	d.say("Checked %s: each has one revision per message, and the description of its last.", terminal.Counted(d.materials(), "material"))
	return nil
}
