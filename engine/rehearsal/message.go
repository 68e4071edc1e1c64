package rehearsal

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/followup"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/jq"
	"github.com/jobledger/jobledger/projections/query"
)

// message is a recorded job while it is judged. It reads each content when that is first needed.
type message struct {
	*query.Job
	query.Attempt
	blobs ledger.Blobs
	// material returns the whole material after the job, if the job is one of matmas.
	material func(context.Context) (processors.Payload, error)
	// ignoredByCode says that its processor had nothing to do, so that then was not asked.
	ignoredByCode bool

	running   *processors.Job
	in        *jq.Input
	outputErr error
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// asItRan returns the message with the attributes of its latest attempt, which a reindexing may have replaced since.
func (m *message) asItRan() *message {
	if !hasEnded(m.Job) || m.IndexThen.Equal(m.Index) {
		return m
	}
	job := *m.Job
	job.Index = m.IndexThen
	return &message{Job: &job, Attempt: m.Attempt, blobs: m.blobs, material: m.material}
}

// job returns the job as a processor sees it.
func (m *message) job(ctx context.Context) (*processors.Job, error) {
	if m.running != nil {
		return m.running, nil
	}
	data, err := m.Payload.ReadAll(ctx)
	if err != nil {
		return nil, unknownIfMissing(err)
	}
	m.running = &processors.Job{
		ID: m.ID, Type: m.Type, Queue: m.Queues[0], Queues: m.Queues, Position: uint64(m.Position),
		Payload: processors.StoredPayload(m.Payload.Content, data), Attributes: m.Attributes, MoreValues: m.MoreValues,
	}
	return m.running, nil
}

// input is shared by all rules, so that the payload is decoded once.
func (m *message) input(job *processors.Job) *jq.Input {
	if m.in == nil {
		m.in = jq.InputOf(job)
		m.in.Output = func(ctx context.Context) (output processors.Payload, _ error) {
			if m.outputErr == nil {
				output, m.outputErr = m.output(ctx)
			}
			return output, m.outputErr
		}
	}
	return m.in
}

func (m *message) output(ctx context.Context) (processors.Payload, error) {
	switch {
	case m.Succeeded == nil:
		return processors.Payload{}, unknownf("the rules that read its output have changed, and only a job that has succeeded has its output on record")
	case m.material != nil:
		return m.material(ctx)
	case m.Succeeded.Result == nil:
		return processors.Payload{}, nil
	}
	return m.read(ctx, m.Succeeded.Result)
}

// maxContentBytes is the most that an expression reads or gives.
const maxContentBytes = 32 << 20

func (m *message) read(ctx context.Context, content *domain.Content) (processors.Payload, error) {
	if content.Size > maxContentBytes {
		return processors.Payload{}, unknownf("it has left %d bytes, and a rehearsal reads at most %d MiB", content.Size, maxContentBytes>>20)
	}
	data, err := ledger.ReadContent(ctx, m.blobs, *content, nil)
	return processors.Payload{ContentType: content.Type, Data: data}, unknownIfMissing(err)
}

// recorded returns what a job that has succeeded did. The rules under which it ran only give what its events leave out.
func (m *message) recorded(ctx context.Context, old *rules) (e effect, err error) {
	e = effect{processor: old.Processor}
	if old.missing != nil {
		return e, unknown{old.missing}
	}
	if m.Succeeded.Ignored != "" {
		e.ignored = true
		return e, nil
	}
	if content := m.Succeeded.Sent; content != nil {
		sent, err := m.read(ctx, content)
		if err != nil {
			return e, err
		}
		e.sent = &sent
	}
	if old.address != nil {
		job, err := m.job(ctx)
		if err != nil {
			return e, err
		}
		if e.request, err = old.address.of(job); err != nil {
			return e, unknownf("its URL cannot be made again from its attributes")
		}
	}
	if old.name != nil {
		if e.name, err = m.fileName(ctx); err != nil {
			return e, err
		}
	}
	e.followUps, err = m.followUps(ctx)
	if old.makesOwnFollowUps() {
		e.followUps = slices.DeleteFunc(e.followUps, func(f followUp) bool {
			return !slices.ContainsFunc(old.Then, func(next configuration.Route) bool { return next.Type == f.jobType })
		})
	}
	return e, err
}

func (m *message) fileName(ctx context.Context) (string, error) {
	output, err := m.output(ctx)
	if err != nil {
		return "", err
	}
	var result struct{ Name string }
	if err := json.Unmarshal(output.Data, &result); err != nil {
		return "", unknownf("its result does not name its file")
	}
	return result.Name, nil
}

// followUps returns those that the job made, and those that it left out since its message had them.
func (m *message) followUps(ctx context.Context) (all []followUp, _ error) {
	for _, made := range m.Created.AlreadyMade {
		all = append(all, followUp{jobType: made.Type, output: made.Output})
	}
	if m.Succeeded == nil || m.Succeeded.FollowUps == nil {
		return all, nil
	}
	stored, err := m.read(ctx, &m.Succeeded.FollowUps.List)
	if err != nil {
		return nil, err
	}
	list, err := followup.DecodeList(m.Succeeded.FollowUps, stored.Data)
	if err != nil {
		return nil, unknownf("its list of follow-ups is damaged")
	}
	for _, next := range list.Jobs {
		f := followUp{jobType: next.Type, sha256: m.Payload.SHA256}
		if next.Payload != nil && next.Payload.SHA256 != f.sha256 {
			f.output, f.sha256 = true, next.Payload.SHA256
			if data, small := list.Data[f.sha256]; small {
				f.payload = &processors.Payload{ContentType: next.Payload.Type, Data: data}
			}
		}
		all = append(all, f)
	}
	return all, nil
}
