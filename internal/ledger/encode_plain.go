package ledger

import (
	"encoding/hex"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// encodePlain writes the five events of an uneventful job without reflection, which
// took a tenth of a node's time. It returns exactly the bytes that EncodeEvents would,
// or false for any other commit.
func encodePlain(events []domain.Event) ([]byte, bool) {
	w := plainWriter{out: make([]byte, 0, 64+160*len(events)), ok: true}
	opening := `[{"type":`
	for i := range events {
		e := &events[i]
		if e.Fact == nil || e.Job == uuid.Nil || len(upcasters[e.Fact.EventType()]) > 0 {
			return nil, false
		}
		w.text(opening, e.Fact.EventType()).id(`,"v":1,"job":`, e.Job).text(`,"actor":`, e.Actor)
		if e.Reason != "" {
			w.text(`,"reason":`, e.Reason)
		}
		if !w.data(e.Fact) {
			return nil, false
		}
		opening = `},{"type":`
	}
	return append(w.out, "}]"...), w.ok && len(events) > 0
}

type plainWriter struct {
	out []byte
	ok  bool
}

func (w *plainWriter) data(fact domain.Fact) bool {
	switch f := fact.(type) {
	case *domain.JobQueued:
		return true
	case *domain.JobDispatched:
		w.text(`,"data":{"node":`, f.Node).number(`,"epoch":`, f.Epoch)
	case *domain.JobStarted:
		w.ok = w.ok && f.Attempt >= 0 && *f == domain.JobStarted{Attempt: f.Attempt, Node: f.Node, Run: f.Run, Epoch: f.Epoch}
		w.number(`,"data":{"attempt":`, uint64(f.Attempt)).text(`,"node":`, f.Node).text(`,"run":`, f.Run).number(`,"epoch":`, f.Epoch)
	case *domain.JobSucceeded:
		w.succeeded(f)
	case *domain.JobCreated:
		w.created(f)
	default:
		return false
	}
	w.out = append(w.out, '}')
	return w.ok
}

func (w *plainWriter) succeeded(f *domain.JobSucceeded) {
	w.ok = w.ok && f.Attempt >= 0 && *f == domain.JobSucceeded{Attempt: f.Attempt, FollowUps: f.FollowUps}
	w.number(`,"data":{"attempt":`, uint64(f.Attempt))
	if next := f.FollowUps; next != nil {
		w.ok = w.ok && next.Count >= 0
		w.id(`,"followUps":{"first":`, next.First).number(`,"count":`, uint64(next.Count)).content(`,"list":`, &next.List)
		w.out = append(w.out, '}')
	}
}

func (w *plainWriter) created(f *domain.JobCreated) {
	first := f.Parent == uuid.Nil && f.Origin == uuid.Nil && f.Depth == 0 && f.ParentType == "" && f.ParentQueue == ""
	followUp := f.Parent != uuid.Nil && f.Origin != uuid.Nil && f.Depth > 0 && f.ParentType != "" && f.ParentQueue != ""
	w.ok = w.ok && len(f.Queues) == 1 && f.RunAt.IsZero() && len(f.DependsOn) == 0 && f.Key == "" && f.Packet == nil && f.Source == "" &&
		f.CopyOf == uuid.Nil && !f.Manual && len(f.MoreValues) == 0 && len(f.Truncated) == 0 && f.Acknowledgement == nil && f.Trace == nil &&
		len(f.FromPacket) == 0 && (first || followUp)
	if !w.ok {
		return
	}
	w.text(`,"data":{"jobType":`, f.Type).text(`,"queues":[`, f.Queues[0]).content(`],"payload":`, &f.Payload)
	if len(f.Attributes) > 0 {
		before := `,"attributes":{`
		for _, name := range slices.Sorted(maps.Keys(f.Attributes)) {
			w.text(before, name).text(`:`, f.Attributes[name])
			before = `,`
		}
		w.out = append(w.out, '}')
	}
	if f.Priority != 0 {
		w.ok = w.ok && f.Priority.Check() == nil
		w.text(`,"priority":`, f.Priority.String())
	}
	if followUp {
		w.id(`,"parent":`, f.Parent).id(`,"origin":`, f.Origin).number(`,"depth":`, uint64(f.Depth))
		w.text(`,"parentType":`, f.ParentType).text(`,"parentQueue":`, f.ParentQueue)
	}
}

func (w *plainWriter) content(before string, c *domain.Content) {
	w.ok = w.ok && c.Type != "" && c.Size >= 0 && c.Format >= 0
	w.out = append(w.out, before...)
	w.text(`{"contentType":`, c.Type).number(`,"size":`, uint64(c.Size)).text(`,"sha256":`, c.SHA256).text(`,"in":`, string(c.In))
	if c.Text != "" {
		w.text(`,"text":`, c.Text)
	}
	if c.Format > 0 {
		w.number(`,"format":`, uint64(c.Format))
	}
	w.out = append(w.out, '}')
}

func (w *plainWriter) text(before, text string) *plainWriter {
	var err error
	w.out, err = jsontext.AppendQuote(append(w.out, before...), text)
	w.ok = w.ok && err == nil
	return w
}

func (w *plainWriter) number(before string, n uint64) *plainWriter {
	w.out = strconv.AppendUint(append(w.out, before...), n, 10)
	return w
}

func (w *plainWriter) id(before string, id uuid.UUID) *plainWriter {
	w.out = append(append(w.out, before...), '"')
	for _, group := range [...][]byte{id[:4], id[4:6], id[6:8], id[8:10], id[10:]} {
		w.out = append(hex.AppendEncode(w.out, group), '-')
	}
	w.out[len(w.out)-1] = '"'
	return w
}
