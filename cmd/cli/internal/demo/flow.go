package demo

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/examples/flow"
	"github.com/jobledger/jobledger/infra/apiclient"
)

const (
	routeType  = "sap"
	workerFlag = "order-worker"

	// What the example's messages hold.
	sampleIDocs    = 7
	warehouseFiles = 4
	orderRows      = 3
)

var (
	mesMessages = map[string][]string{
		"PUMP-100": {"Coolant pump (piece)", "Coolant pump 100 l/min (piece)", "Coolant pump 120 l/min (piece)"},
		"VALVE-20": {"Check valve (piece)", "Check valve DN20 (piece)"},
	}
	// The raw material and the order do not go to the MES.
	statusesWithoutMES = map[string][]string{"104": {"53"}, "107": {"53"}}
)

// flowRun is the second part of the demo: examples/flow, through an outage of its MES.
type flowRun struct {
	*demoRun
	systems   *flow.StandIns
	warehouse string
}

// playFlow restarts the nodes with the example's configuration, which the stress run does without.
func (d *demoRun) playFlow(ctx context.Context, in *setup.Installation, flags demoFlags) error {
	folder := filepath.Join(string(in.Config.Data), "flow")
	file, err := writeExample(folder)
	if err != nil {
		return err
	}
	f := &flowRun{demoRun: d, warehouse: filepath.Join(folder, "warehouse")}
	if err := errors.Join(os.Mkdir(f.warehouse, 0o700), os.Mkdir(filepath.Join(folder, "inbox"), 0o700)); err != nil {
		return err
	}
	if f.systems, err = flow.StartStandIns(f.warehouse); err != nil {
		return err
	}
	in.OnClose(f.systems.Close)
	f.systems.ShowMES(filepath.Join(folder, "mes.txt"))
	d.configuration = file
	d.variables = append(f.systems.Env(), "JOBLEDGER_CONFIG="+file)
	d.say("\nNow a whole interface, against stand-ins for its receivers. The nodes restart with %s.", file)
	d.stopNodes()
	if err := d.startNodes(ctx, in, flags, d.variables); err != nil {
		return err
	}
	if err := f.withoutMES(ctx); err != nil {
		return err
	}
	return f.withMES(ctx)
}

// writeExample returns the path of the configuration, in which this program takes the place of the Python worker.
// It also gets a folder in which a partner can put files of orders.
func writeExample(folder string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(folder, flow.Files); err != nil {
		return "", err
	}
	file := filepath.Join(folder, "jobledger.yaml")
	text, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	worker := fmt.Appendf(nil, "[%q, demo, --%s]", self, workerFlag)
	text = bytes.Replace(text, []byte("[python3, orders.py]"), worker, 1)
	inbox := url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(folder), "inbox")}
	text = fmt.Appendf(text, "\nsources:\n  partner: {url: %q, type: order-row, pattern: \"*.csv\", every: 1s}\n", inbox.String())
	return file, os.WriteFile(file, text, 0o600)
}

// bookOrders does what the example's orders.py does.
func bookOrders(in io.Reader, out io.Writer) error {
	jobs, answers := json.NewDecoder(in), json.NewEncoder(out)
	for jobs.More() {
		var job struct{ ID, Payload string }
		if err := jobs.Decode(&job); err != nil {
			return err
		}
		var row struct{ Material, Quantity string }
		if err := json.Unmarshal([]byte(job.Payload), &row); err != nil {
			return err
		}
		result := map[string]string{"booked": row.Quantity + " x " + row.Material}
		if err := answers.Encode(map[string]any{"id": job.ID, "outcome": "succeeded", "result": result}); err != nil {
			return err
		}
	}
	return nil
}

func (f *flowRun) sendSample(ctx context.Context, jobType, contentType, name string) error {
	payload, err := flow.Files.ReadFile("messages/" + name)
	if err != nil {
		return err
	}
	return f.send(ctx, f.nodes[0], jobType, contentType, payload)
}

func (f *flowRun) awaitSucceeded(ctx context.Context, jobType string, jobs int) error {
	return f.await(ctx, "the number of finished jobs of "+jobType, jobs, func() (int64, error) {
		counts, err := f.counts(ctx, jobType)
		return counts[domain.Succeeded], err
	})
}

func (f *flowRun) awaitStatuses(ctx context.Context, idocs int) error {
	return f.await(ctx, "the number of IDocs that SAP has heard of", idocs, func() (int64, error) {
		return int64(len(f.systems.Received(flow.SAP))), nil
	})
}

func (f *flowRun) withoutMES(ctx context.Context) error {
	f.systems.MESDown.Store(true)
	for _, step := range []func() error{
		func() error { return f.sendSample(ctx, routeType, "text/xml", "materials.xml") },
		func() error { return f.awaitSucceeded(ctx, "to-warehouse", warehouseFiles) },
		func() error { return f.sendSample(ctx, "order-row", "text/csv", "orders.csv") },
		func() error { return f.sendSample(ctx, routeType, "text/xml", "order.xml") },
		func() error { return f.awaitSucceeded(ctx, "order-row", orderRows) },
		func() error { return f.awaitStatuses(ctx, len(statusesWithoutMES)) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	files, err := os.ReadDir(f.warehouse)
	if err != nil {
		return err
	}
	waiting, err := remote.Query[struct{ Jobs remote.Page[remote.Job] }](ctx, f.Client,
		`query($type: String) { jobs(filter: {type: $type}, first: 0) { totalCount } }`, apiclient.Variables{"type": "to-mes"})
	if err != nil {
		return err
	}
	f.say("With the MES down, %d IDocs and a CSV file of %d order rows came in.", sampleIDocs, orderRows)
	f.say("  The warehouse got %s, in %s.", terminal.Counted(len(files), "CSV file"), f.warehouse)
	f.say("  The order system got %s, and workers booked the rows.", listed(f.systems.Received(flow.Orders), " with "))
	f.say("  %s for the MES wait.", terminal.Counted(waiting.Jobs.TotalCount, "message"))
	f.say("  SAP heard only of the IDocs that do not need the MES: %s.", listed(f.systems.Received(flow.SAP), " has status "))
	return f.expect(flow.SAP, statusesWithoutMES)
}

func (f *flowRun) withMES(ctx context.Context) error {
	f.systems.MESDown.Store(false)
	if err := f.awaitStatuses(ctx, sampleIDocs); err != nil {
		return err
	}
	posted := map[string][]string{}
	for idoc := range f.systems.Received(flow.SAP) {
		posted[idoc] = []string{"53"}
	}
	if err := errors.Join(f.expect(flow.MES, mesMessages), f.expect(flow.SAP, posted)); err != nil {
		return err
	}
	f.say("The MES is back. It checked each OAuth2 token and signature, and got every material's messages in order:")
	got := f.systems.Received(flow.MES)
	for _, material := range slices.Sorted(maps.Keys(got)) {
		f.say("  %s: %s", material, strings.Join(got[material], ", then "))
	}
	f.say("Only then did SAP hear status 53, posted, for all %d IDocs.", len(posted))
	return nil
}

func (f *flowRun) expect(system string, want map[string][]string) error {
	if got := f.systems.Received(system); !reflect.DeepEqual(got, want) {
		return fmt.Errorf("%s has received %v, and should have %v", system, got, want)
	}
	return nil
}

func listed(received map[string][]string, link string) string {
	var items []string
	for _, about := range slices.Sorted(maps.Keys(received)) {
		items = append(items, about+link+strings.Join(received[about], " and "))
	}
	return strings.Join(items, ", ")
}
