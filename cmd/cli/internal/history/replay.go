package history

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/processors/export/tabular"
	"github.com/jobledger/jobledger/processors/matmas"
)

const pastMaterialFields = `number type baseUnit description markedForDeletion revision descriptions { language text }`

// pastMaterial is a material as the API shows it.
type pastMaterial struct {
	matmas.Material
	Text string `json:"description"`
}

// asEvent is how a material ends a list of events.
func (m *pastMaterial) asEvent(at time.Time) remote.Event {
	data, _ := json.Marshal(m) // it was read from JSON
	return remote.Event{Type: "MaterialAsOf", At: at.UTC(), Queue: &m.Number, Data: data}
}

// changeView is what a message changed, as the API shows it.
type changeView struct {
	Revision    int64               `json:"revision"`
	At          time.Time           `json:"at"`
	Position    string              `json:"position"`
	JobID       *string             `json:"jobId"`
	IDoc        *string             `json:"idoc"`
	Sender      *string             `json:"sender"`
	Warning     *string             `json:"warning"`
	Test        bool                `json:"test"`
	Edited      bool                `json:"edited"`
	Forgotten   int64               `json:"forgotten"`
	Differences []matmas.Difference `json:"differences"`
	Material    pastMaterial        `json:"material"`
}

// fields has one entry even for a message that changed nothing, so that every message shows.
func (c changeView) fields() []matmas.Difference {
	if len(c.Differences) == 0 {
		return []matmas.Difference{{}}
	}
	return c.Differences
}

// warning is empty for a message that was applied in full.
func (c changeView) warning() string {
	if c.Test {
		return "a test IDoc came and changed nothing"
	}
	return remote.OrZero(c.Warning)
}

var changeColumns = historyColumns[changeView]{
	header: []string{"REVISION", "TIME", "JOB", "IDOC", "FIELD", "OLD", "NEW"},
	lines: func(c changeView) (lines [][]string) {
		message := []string{strconv.FormatInt(c.Revision, 10), remote.Event{At: c.At}.Time(), remote.OrZero(c.JobID), remote.OrZero(c.IDoc)}
		for _, d := range c.fields() {
			if d.Field == "" {
				d.Field = "(no change)"
			}
			lines = append(lines, append(message, d.Field, d.Old, d.New))
			message = make([]string, len(message))
		}
		if c.Edited {
			lines = append(lines, append(message, "(edited)", "", "an operator changed this message"))
		}
		if c.warning() != "" {
			lines = append(lines, append(message, "(warning)", "", c.warning()))
		}
		return lines
	},
	columns: []tabular.Column{
		{Name: "revision"}, {Name: "at", Width: 24}, {Name: "material", Width: 20}, {Name: "job", Width: 38}, {Name: "idoc", Width: 18}, {Name: "sender", Width: 12},
		{Name: "field", Width: 20}, {Name: "old", Width: 40}, {Name: "new", Width: 40}, {Name: "warning", Width: 40}, {Name: "edited"},
	},
	rows: func(c changeView) (rows [][]tabular.Cell) {
		for _, d := range c.fields() {
			rows = append(rows, []tabular.Cell{
				tabular.Int(c.Revision), tabular.Time(c.At), tabular.Text(c.Material.Number), tabular.Text(remote.OrZero(c.JobID)), tabular.Text(remote.OrZero(c.IDoc)),
				tabular.Text(remote.OrZero(c.Sender)), tabular.Text(d.Field), tabular.Text(d.Old), tabular.Text(d.New), tabular.Text(c.warning()),
				tabular.Text(strconv.FormatBool(c.Edited)),
			})
		}
		return rows
	},
}

func replayMaterial(ctx context.Context, r *remote.Client, h historyRequest) error {
	var shown, present, applied int64
	_, _, err := remote.CopyPages(changeColumns.list(r.Stdout, h.format), 0, func(variables apiclient.Variables) (remote.Page[changeView], error) {
		variables["number"] = h.queue
		data, err := remote.Query[struct {
			Material *struct {
				Revision int64
				Changes  remote.Page[changeView]
			}
		}](ctx, r, `query($number: String!, $first: Int, $after: String) { material(number: $number) { revision changes(first: $first, after: $after, withTests: true) {
			nodes { revision at position jobId idoc sender warning test edited forgotten differences { field old new } material { `+pastMaterialFields+` } }
			`+remote.PageInfoFields+` } } }`, variables)
		if err == nil && data.Material == nil {
			err = fmt.Errorf("no message has made a material %q, so there is nothing to replay (a test IDoc makes none). Without --replay, a queue's events are shown", h.queue)
		}
		page := endAt(remote.OrZero(data.Material).Changes, func(c changeView) bool { return h.past(c.At) })
		present = remote.OrZero(data.Material).Revision
		for _, c := range page.Nodes {
			if !c.Test {
				shown = c.Revision
				applied++
			}
		}
		return page, err
	})
	if err != nil {
		return err
	}
	if applied == 0 && h.asOf == nil {
		shown = present
	}
	if forgotten := shown - applied; forgotten > 0 {
		r.Note("The history lacks %s, forgotten as archive: false asks. Old values may be wrong.", terminal.Counted(forgotten, "message"))
	}
	return nil
}

// materialAsOf returns nil unless a time is asked for and the queue's material existed then.
func materialAsOf(ctx context.Context, r *remote.Client, h historyRequest) (*pastMaterial, error) {
	if h.asOf == nil {
		return nil, nil
	}
	data, err := remote.Query[struct{ Now, Then *pastMaterial }](ctx, r, `query($number: String!, $at: Time) {
		now: material(number: $number) { number } then: material(number: $number, asOf: $at) { `+pastMaterialFields+` } }`,
		apiclient.Variables{"number": h.queue, "at": h.asOf.UTC().Format(time.RFC3339Nano)})
	if refusal, ok := errors.AsType[*apiclient.Error](err); ok && (refusal.Code == apiclient.Forbidden || refusal.Code == apiclient.NotFound) {
		r.Note("The material is not shown: %v", err) // the events can still be
		return nil, nil
	}
	if err == nil && data.Now != nil && data.Then == nil {
		r.Note("The material did not exist yet at %s.", terminal.Time(*h.asOf))
	}
	return data.Then, err
}

func printMaterial(r *remote.Client, m *pastMaterial, at time.Time) error {
	fmt.Fprintf(r.Stdout, "\nThe material as of %s:\n", remote.Event{At: at}.Time())
	table := terminal.NewTable(r.Stdout)
	table.Row("number", m.Number)
	table.Row("revision", strconv.FormatInt(m.Revision, 10))
	table.Row("type", m.Type)
	table.Row("baseUnit", m.BaseUnit)
	table.Row("markedForDeletion", strconv.FormatBool(m.MarkedForDeletion))
	for _, d := range m.Descriptions {
		table.Row(strings.TrimSuffix("description."+d.Language, "."), d.Text)
	}
	return table.Flush()
}
