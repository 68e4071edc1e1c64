package processors

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
)

// FollowUp is a job that another job's success creates.
type FollowUp struct {
	Type    string
	Payload Payload // one that the type splits makes several jobs
	// Queues are those in which it stands beside the one that its type works out.
	// With neither, it stands in its type's name, a colon and its parent's first queue.
	Queues []string
}

// FollowUp asks for a job to be created if this attempt succeeds. A job's follow-ups are created
// all or none, exactly once, and behind those of the earlier jobs of its queue.
//
// Next is checked at once, as a submission is, and adds nothing if it is refused. Return the error
// as it is: it fails the job for good, or lets it wait if the cause will pass.
func (j *Job) FollowUp(ctx context.Context, next FollowUp) error {
	add := attempt.RecordOf(&j.link).FollowUp
	if add == nil {
		return Permanent(redact.Own(errors.New(
			"this job cannot have follow-ups, since an agent runs it. Run its type on the nodes. In a test, run the processor with package jobledgertest")))
	}
	return add(ctx, next.Type, attempt.Payload(next.Payload), next.Queues)
}

// SetOutput says what the job has produced, where that is not its result. The
// function is called only if [Job.Output] is, and may use the job's transaction.
func (j *Job) SetOutput(output func(context.Context) (Payload, error)) {
	attempt.RecordOf(&j.link).SetOutput(func(ctx context.Context) (attempt.Payload, error) {
		payload, err := output(ctx)
		return attempt.Payload(payload), err
	})
}

// maxOutputBytes bounds a result that is read as the job's output.
const maxOutputBytes = 64 << 20

// Output returns what the processor has produced: what [Job.SetOutput] gives,
// or else the result, of up to 64 MiB. With neither it is empty.
func (j *Job) Output(ctx context.Context) (Payload, error) {
	record := attempt.RecordOf(&j.link)
	if output := record.Output(); output != nil {
		payload, err := output(ctx)
		return Payload(payload), err
	}
	contentType, result := record.Result()
	if result == nil {
		return Payload{}, nil
	}
	if _, err := result.Seek(0, io.SeekStart); err != nil {
		return Payload{}, fmt.Errorf("read the job's result: %w", err)
	}
	data, err := io.ReadAll(io.LimitReader(result, maxOutputBytes+1))
	if err != nil {
		return Payload{}, fmt.Errorf("read the job's result: %w", err)
	}
	if len(data) > maxOutputBytes {
		return Payload{}, Permanent(redact.Own(fmt.Errorf("the job's result is larger than %d MiB, the limit for an output", maxOutputBytes>>20)))
	}
	return Payload{ContentType: contentType, Data: data}, nil
}

// Ignore says that the job had nothing to do. If it succeeds it counts as ignored, and [Type.Then]
// is not called for it. Anyone who sees the job may read why, so that should quote no payload.
func (j *Job) Ignore(why string) {
	attempt.RecordOf(&j.link).Ignore(cmp.Or(domain.CleanText(why), "the processor gave no reason"))
}

// SetSent keeps what a receiver was sent with the attempt, whether that succeeds or
// fails. It can be read under the rules for payloads. The data must not change afterwards.
func (j *Job) SetSent(sent Payload) { attempt.RecordOf(&j.link).SetSent(attempt.Payload(sent)) }

// Mapping turns a job into what its receiver is sent.
type Mapping func(ctx context.Context, job *Job) (Payload, error)

// Apply returns what to send, and keeps that with the attempt. A nil mapping gives the job's payload.
func (m Mapping) Apply(ctx context.Context, job *Job) (Payload, error) {
	if m == nil {
		return job.Payload, nil
	}
	sent, err := m(ctx, job)
	if err != nil {
		return Payload{}, err
	}
	job.SetSent(sent)
	return sent, nil
}
