package ledger

import (
	"bytes"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// decodePlain reads the five events of an uneventful job without reflection, which took
// most of a rebuild's time. It knows them only as EncodeEvents lays them out. It returns
// exactly what decodeAny would, or false.
func decodePlain(records []byte) ([]domain.Event, bool) {
	r, _ := plainReaders.Get().(*plainReader)
	r.rest, r.ok, r.idText = records, true, nil
	defer plainReaders.Put(r)
	const bytesPerEvent = 120 // about
	events := make([]domain.Event, 0, len(records)/bytesPerEvent)
	for r.need(`[`); r.ok; r.need(`,`) {
		events = append(events, r.event())
		if r.has(`]`) {
			return events, r.ok && len(r.rest) == 0
		}
	}
	return nil, false
}

var plainReaders = sync.Pool{New: func() any { return new(plainReader) }}

type plainReader struct {
	rest []byte
	ok   bool
	// The latest of each, which the next event most likely repeats.
	actor, reason, node, run, jobType, contentType, storage repeated
	idText                                                  []byte
	job                                                     uuid.UUID
}

// repeated is a string, and how it is written.
type repeated struct{ text, written string }

func (r *plainReader) event() (e domain.Event) {
	name := r.quoted(`{"type":`)
	e.Job = r.id(`,"v":1,"job":"`)
	e.Actor = r.again(`,"actor":`, &r.actor)
	if r.has(`,"reason":`) {
		e.Reason = r.again(``, &r.reason)
	}
	switch string(name) {
	case `"JobQueued"`:
		e.Fact = new(domain.JobQueued)
	case `"JobDispatched"`:
		e.Fact = &domain.JobDispatched{Node: r.again(`,"data":{"node":`, &r.node), Epoch: r.number(`,"epoch":`)}
		r.need(`}`)
	case `"JobStarted"`:
		e.Fact = &domain.JobStarted{
			Attempt: r.count(`,"data":{"attempt":`), Node: r.again(`,"node":`, &r.node), Run: r.again(`,"run":`, &r.run), Epoch: r.number(`,"epoch":`),
		}
		r.need(`}`)
	case `"JobSucceeded"`:
		e.Fact = r.succeeded()
	case `"JobCreated"`:
		e.Fact = r.created()
	}
	r.ok = r.ok && e.Fact != nil && len(upcasters[e.Fact.EventType()]) == 0
	r.need(`}`)
	return e
}

func (r *plainReader) succeeded() *domain.JobSucceeded {
	f := &domain.JobSucceeded{Attempt: r.count(`,"data":{"attempt":`), Result: r.optionalContent(`,"result":`), Log: r.optionalContent(`,"log":`)}
	if r.has(`,"followUps":{`) {
		f.FollowUps = &domain.FollowUps{First: r.id(`"first":"`), Count: r.count(`,"count":`)}
		r.need(`,"list":`)
		f.FollowUps.List = r.content()
		r.need(`}`)
	}
	f.Sent = r.optionalContent(`,"sent":`)
	r.need(`}`)
	return f
}

func (r *plainReader) created() *domain.JobCreated {
	f := &domain.JobCreated{Type: r.again(`,"data":{"jobType":`, &r.jobType), Queues: []string{r.text(`,"queues":[`)}}
	r.need(`],"payload":`)
	f.Payload, f.Key = r.content(), r.optionalText(`,"idempotencyKey":`)
	if r.has(`,"attributes":{`) {
		f.Attributes = map[string]string{}
		for more := true; more; more = r.has(`,`) {
			name := r.text(``)
			f.Attributes[name] = r.text(`:`)
		}
		r.need(`}`)
	}
	f.Packet, f.Source = r.optionalContent(`,"packet":`), r.optionalText(`,"source":`)
	switch {
	case r.has(`,"priority":"low"`):
		f.Priority = domain.LowPriority
	case r.has(`,"priority":"normal"`):
		f.Priority = domain.NormalPriority
	case r.has(`,"priority":"high"`):
		f.Priority = domain.HighPriority
	}
	if r.has(`,"moreValues":{`) {
		f.MoreValues = r.moreValues()
	}
	if r.has(`,"parent":"`) {
		f.Parent, f.Origin, f.Depth = r.id(``), r.id(`,"origin":"`), r.count(`,"depth":`)
		f.ParentType, f.ParentQueue = r.optionalText(`,"parentType":`), r.optionalText(`,"parentQueue":`)
	}
	if r.has(`,"trace":{`) {
		f.Trace = &domain.Trace{Parent: r.text(`"traceparent":`), State: r.optionalText(`,"tracestate":`)}
		r.need(`}`)
	}
	r.need(`}`)
	return f
}

func (r *plainReader) moreValues() map[string][]string {
	all := map[string][]string{}
	for more := true; more; more = r.has(`,`) {
		name := r.text(``)
		values := []string{r.text(`:[`)}
		for r.has(`,`) {
			values = append(values, r.text(``))
		}
		r.need(`]`)
		all[name] = values
	}
	r.need(`}`)
	return all
}

func (r *plainReader) content() (c domain.Content) {
	r.need(`{`)
	if r.has(`"contentType":`) {
		c.Type = r.again(``, &r.contentType)
		r.need(`,`)
	}
	c.Size = int64(r.count(`"size":`))
	c.SHA256 = r.text(`,"sha256":`)
	c.In = domain.Storage(r.again(`,"in":`, &r.storage))
	c.Text = r.optionalText(`,"text":`)
	if r.has(`,"format":`) {
		c.Format = r.count(``)
	}
	r.need(`}`)
	return c
}

func (r *plainReader) optionalContent(before string) *domain.Content {
	if !r.has(before) {
		return nil
	}
	return new(r.content())
}

// has skips a text if it comes next.
func (r *plainReader) has(text string) bool {
	if !r.ok || len(r.rest) < len(text) || string(r.rest[:len(text)]) != text {
		return false
	}
	r.rest = r.rest[len(text):]
	return true
}

func (r *plainReader) need(text string) { r.ok = r.has(text) }

// quoted returns the next string as it is written, with its quotes.
func (r *plainReader) quoted(before string) (written []byte) {
	r.need(before)
	from := r.rest
	for r.need(`"`); r.ok; {
		end := bytes.IndexByte(r.rest, '"')
		r.ok = end >= 0
		if !r.ok {
			break
		}
		backslashes := end - len(bytes.TrimRight(r.rest[:end], `\`))
		r.rest = r.rest[end+1:]
		if backslashes%2 == 0 {
			return from[:len(from)-len(r.rest)]
		}
	}
	return []byte(`""`)
}

func (r *plainReader) unquote(written []byte) string {
	inner := written[1 : len(written)-1]
	for _, c := range inner {
		if c < ' ' || c == '\\' || c >= utf8.RuneSelf {
			text, err := jsontext.AppendUnquote(make([]byte, 0, len(inner)), written)
			r.ok = r.ok && err == nil
			return string(text)
		}
	}
	return string(inner)
}

func (r *plainReader) text(before string) string { return r.unquote(r.quoted(before)) }

func (r *plainReader) again(before string, latest *repeated) string {
	r.need(before)
	if latest.written == "" || !r.has(latest.written) {
		written := r.quoted(``)
		if text := r.unquote(written); r.ok {
			*latest = repeated{text, string(written)}
		}
	}
	return latest.text
}

func (r *plainReader) optionalText(before string) string {
	if !r.has(before) {
		return ""
	}
	return r.text(``)
}

func (r *plainReader) id(before string) uuid.UUID {
	const length = len("00000000-0000-0000-0000-000000000000")
	r.need(before)
	if len(r.rest) < length {
		r.ok = false
		return uuid.Nil
	}
	if text := r.rest[:length]; !bytes.Equal(text, r.idText) {
		var err error
		r.job, err = uuid.ParseBytes(text)
		r.idText, r.ok = text, r.ok && err == nil
	}
	r.rest = r.rest[length:]
	r.need(`"`)
	return r.job
}

func (r *plainReader) number(before string) (n uint64) {
	const maxDigits = 19 // more might overflow
	r.need(before)
	digits := 0
	for ; digits < len(r.rest) && r.rest[digits]-'0' <= 9; digits++ {
		n = 10*n + uint64(r.rest[digits]-'0')
	}
	r.ok = r.ok && digits > 0 && digits <= maxDigits && (digits == 1 || r.rest[0] != '0')
	r.rest = r.rest[digits:]
	return n
}

// count is a number that fits an int on every system.
func (r *plainReader) count(before string) int {
	n := r.number(before)
	r.ok = r.ok && n < 1<<31
	return int(n)
}
