package aleaud_test

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/engine/aleaud"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/processors/webhook"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// received is an ALEAUD as the stand-in for SAP reads it.
type received struct {
	From    string `xml:"IDOC>EDI_DC40>SNDPRN"`
	To      string `xml:"IDOC>EDI_DC40>RCVPRN"`
	Headers []struct {
		Type   string  `xml:"MESTYP_LNG"`
		States []state `xml:"E1STATE"`
	} `xml:"IDOC>E1ADHDR"`
}

type state struct {
	Number int    `xml:"DOCNUM"`
	Status int    `xml:"STATUS"`
	Text   string `xml:"STATXT"`
	DbID   string `xml:"E1PRTOB>DOCNUM"`
}

// plant has the type sap, which passes each material on to to-mes and acknowledges through to-sap.
// The type whole acknowledges too, and splits no packet.
type plant struct {
	*systemtest.Rig
	mesErrors sync.Map // by material
	sapDown   atomic.Bool
	markers   int

	mu        sync.Mutex
	documents []received
}

func newPlant(t *testing.T, rig *systemtest.Rig) *plant {
	p := &plant{Rig: rig}
	sap := httptest.NewServer(p)
	t.Cleanup(sap.Close)
	toSAP, err := webhook.New(webhook.Options{URL: sap.URL})
	require.NoError(t, err)
	acknowledge := &processors.Acknowledge{Type: "to-sap", Every: 100 * time.Millisecond}
	rig.Options.Types = []processors.Type{
		{Name: "sap", Processor: router{matmas.Type().Processor.(processors.Splitter)}, Acknowledge: acknowledge},
		{Name: "whole", Processor: processors.Func(func(context.Context, *processors.Job) error { return nil }), Acknowledge: acknowledge},
		{Name: "to-mes", Processor: processors.Func(p.deliver), Backoff: 10 * time.Millisecond, MaxBackoff: 50 * time.Millisecond, Attempts: 100_000},
		{Name: "to-sap", Processor: toSAP, Backoff: 10 * time.Millisecond, MaxBackoff: 50 * time.Millisecond},
	}
	return p
}

type router struct{ processors.Splitter }

func (router) Process(ctx context.Context, job *processors.Job) error {
	if skip, err := idoc.SkipTest(job); skip {
		return err
	}
	switch job.Queue {
	case "UNWANTED":
		job.Ignore("no route")
		return nil
	case "UNREADABLE":
		if !strings.Contains(string(job.Payload.Data), "mended") {
			return processors.Permanent(errors.New("secret words"))
		}
	}
	return job.FollowUp(ctx, processors.FollowUp{Type: "to-mes", Payload: job.Payload})
}

func (p *plant) deliver(_ context.Context, job *processors.Job) error {
	stored, _ := p.mesErrors.Load(strings.TrimPrefix(job.Queue, "to-mes:"))
	err, _ := stored.(error)
	return err
}

func (p *plant) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if p.sapDown.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	var document received
	assert.NoError(p.T, xml.NewDecoder(r.Body).Decode(&document))
	p.mu.Lock()
	defer p.mu.Unlock()
	p.documents = append(p.documents, document)
}

func (p *plant) all() []received {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.documents)
}

// heard returns what SAP has been told about an IDoc, in order.
func (p *plant) heard(number int) (states []state) {
	for _, document := range p.all() {
		for _, header := range document.Headers {
			for _, s := range header.States {
				if s.Number == number {
					states = append(states, s)
				}
			}
		}
	}
	return states
}

func (p *plant) statuses(number int) (statuses []int) {
	for _, s := range p.heard(number) {
		statuses = append(statuses, s.Status)
	}
	return statuses
}

func (p *plant) awaitStatuses(number int, want ...int) {
	p.T.Helper()
	p.Eventually(func(t *assert.CollectT) { assert.GreaterOrEqual(t, len(p.heard(number)), len(want)) })
	require.Equal(p.T, want, p.statuses(number), "IDoc %d", number)
}

// settle returns once SAP has heard all that it will about what has happened so far, since it has heard of a later IDoc.
func (p *plant) settle() {
	p.T.Helper()
	for _, jobType := range []string{"sap", "whole"} {
		p.markers++
		p.Submit(packet(jobType, material(900_000+p.markers, "MARKER")))
		p.awaitStatuses(900_000+p.markers, 53)
	}
}

// awaitJob returns the newest job of a queue once it is in a state.
func (p *plant) awaitJob(queue string, state domain.State) (id uuid.UUID) {
	p.T.Helper()
	p.Eventually(func(t *assert.CollectT) {
		_, err := p.Client().Reads.CatchUp(p.T.Context())
		require.NoError(t, err)
		page, err := p.Client().Reads.Jobs(p.T.Context(), domain.JobFilter{Queue: queue}, query.Paging{First: 1})
		require.NoError(t, err)
		require.NotEmpty(t, page.Items)
		require.Equal(t, state, page.Items[0].State)
		id = page.Items[0].ID
	})
	return id
}

func (p *plant) awaitHealth(want channels.Health, lastError string) {
	p.T.Helper()
	p.Eventually(func(t *assert.CollectT) {
		all, err := p.Client().Channels.List(p.T.Context())
		require.NoError(t, err)
		i := slices.IndexFunc(all, func(c channels.Status) bool { return c.Kind == "aleaud" && c.Name == "sap" })
		require.GreaterOrEqual(t, i, 0)
		assert.Equal(t, want, all[i].Health)
		assert.Contains(t, all[i].ErrorSummary, lastError)
	})
}

// startSecondLeader runs the duty beside the elected node's, as a deposed leader does.
func (p *plant) startSecondLeader() {
	s := p.Open()
	duty, err := aleaud.Open(p.T.Context(), aleaud.Options{Types: p.Options.Types, Pool: s.DB.Pool(), Log: s.Log, Intake: s.Intake, Channels: s.Channels})
	require.NoError(p.T, err)
	var running sync.WaitGroup
	running.Go(func() {
		assert.ErrorIs(p.T, duty.Run(p.T.Context(), engine.Term{Node: "deposed", Run: "deposed"}), context.Canceled)
	})
	p.T.Cleanup(running.Wait)
}

// delete runs the task of that name, which waits so long for the ledger's readers.
func (p *plant) delete(node *systemtest.Node, wait time.Duration) housekeeping.Deleted {
	p.T.Helper()
	opts := node.System.RetentionOptions()
	opts.WaitTimeout = wait
	run := housekeeping.Run{Request: systemtest.Operator, Now: time.Now().Add(time.Hour), Progress: func(int64, int64) {}}
	report, err := retention.New(opts).Delete(p.T.Context(), run)
	require.NoError(p.T, err)
	return report
}

func (p *plant) exec(sql string) {
	p.T.Helper()
	_, err := p.DB.Exec(p.T.Context(), sql)
	require.NoError(p.T, err)
}

func (p *plant) count(from string) (n int) {
	p.T.Helper()
	require.NoError(p.T, p.DB.QueryRow(p.T.Context(), `SELECT count(*) FROM `+from).Scan(&n))
	return n
}

func material(number int, materials ...string) string {
	return idocWith(control(number, "MATMAS", "ERP"), materials...)
}

func control(number int, messageType, sender string) string {
	return fmt.Sprintf(`<DOCNUM>%016d</DOCNUM><MESTYP>%s</MESTYP><SNDPRN>%s</SNDPRN><RCVPRN>HUB</RCVPRN>`, number, messageType, sender)
}

func idocWith(control string, materials ...string) string {
	text := `<IDOC><EDI_DC40>` + control + `</EDI_DC40>`
	for _, number := range materials {
		text += `<E1MARAM><MATNR>` + number + `</MATNR></E1MARAM>`
	}
	return text + `</IDOC>`
}

func packet(jobType string, idocs ...string) intake.Submission {
	return systemtest.Job(jobType, `<MATMAS05>`+strings.Join(idocs, "")+`</MATMAS05>`)
}

// flatMaterial is a flat file with DOCNUM, MESTYP, SNDPRN and RCVPRN in their columns.
func flatMaterial(number int, material string) intake.Submission {
	control := fmt.Sprintf("%-13s%016d%-70s%-63s%-115s%s", "EDI_DC40", number, "", "MATMAS", "FLAT", "FLATHUB")
	return systemtest.Job("sap", control+"\n"+fmt.Sprintf("%-63s005%s\n", "E2MARAM005", material))
}

func numbered(from, count int, build func(number int, material string) string) (idocs []string) {
	for n := from; n < from+count; n++ {
		idocs = append(idocs, build(n, "M"+strconv.Itoa(n)))
	}
	return idocs
}
