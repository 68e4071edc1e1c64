package commands

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

// Mending is an operator's submission of a refused message. Each field that is set replaces the message's own.
type Mending struct {
	domain.Request
	Message uuid.UUID

	Type           string
	Payload        *processors.Payload // without a content type it keeps the message's, as in an Edit
	Queues         *[]string
	DependsOn      *[]uuid.UUID
	RunAt          *time.Time // the zero time means at once
	Priority       domain.Priority
	IdempotencyKey string

	// AllowStale submits the message even if a later one of its type and queue has become a job.
	AllowStale bool
}

// Receipt is the jobs of a refused message.
type Receipt struct {
	Jobs     []Submitted
	Position domain.Position // at or above every one of the jobs
}

// Submitted is a job that is durable.
type Submitted struct {
	ID        uuid.UUID
	Queue     string
	Duplicate bool // no job was made, and ID is the one that existed
}

// SubmitRefused makes jobs of a refused message and takes it off the list. The same call again makes no
// second job. It refuses a message that a later one has superseded, and one with a parameter that could
// not be read and is not replaced.
func (c *Commands) SubmitRefused(ctx context.Context, with Mending) (Receipt, error) {
	receipt, err := c.submitRefused(ctx, with)
	switch {
	case errors.Is(err, refused.ErrNotFound):
		return Receipt{}, &Error{NotFound, err}
	case errors.Is(err, refused.ErrClaimed):
		return Receipt{}, &Error{KeyReused, err}
	case errors.Is(err, refused.ErrUnread):
		return Receipt{}, &Error{Invalid, err}
	}
	answer := Receipt{Position: receipt.Position}
	for _, job := range receipt.Jobs {
		answer.Jobs = append(answer.Jobs, Submitted{job.ID, job.Queue, job.Duplicate})
	}
	return answer, err
}

func (c *Commands) submitRefused(ctx context.Context, with Mending) (none intake.Receipt, _ error) {
	list := c.deps.RefusedList
	kept, err := list.Find(ctx, with.Message)
	if err != nil {
		return none, err
	}
	if !auth.PrincipalOf(ctx).Sees(kept.Type) {
		return none, refused.ErrNotFound
	}
	m, err := c.mend(ctx, kept, with)
	if err != nil {
		return none, err
	}
	if err := list.Claim(ctx, kept.ID, &m); err != nil {
		return none, err
	}
	receipt, err := c.submitMended(ctx, with, kept, m)
	if isRefusal(err) {
		return none, cmp.Or(list.Release(ctx, kept.ID, &m), err)
	}
	if err != nil {
		return none, err
	}
	if jobType, _ := c.deps.Catalog.Type(m.Type); jobType.Forget { // no copy may outlast its jobs
		_, err := list.Discard(ctx, nil, []uuid.UUID{kept.ID})
		return receipt, err
	}
	return receipt, list.MarkSubmitted(ctx, kept.ID)
}

func (c *Commands) mend(ctx context.Context, kept refused.Kept, with Mending) (m refused.Message, err error) {
	m = kept.Message
	m.Type = cmp.Or(with.Type, m.Type)
	m.Priority = cmp.Or(with.Priority, m.Priority)
	// The sender's own key comes first, so that a resent message is a duplicate too.
	m.Key = cmp.Or(with.IdempotencyKey, m.Key, "refused:"+kept.ID.String())
	if err := cmp.Or(auth.PrincipalOf(ctx).RequireType(m.Type), with.replacesMalformed(m.Malformed)); err != nil {
		return m, err
	}
	if with.Queues != nil {
		m.Queues = *with.Queues
	}
	if with.DependsOn != nil {
		m.DependsOn = *with.DependsOn
	}
	if with.RunAt != nil {
		m.RunAt = *with.RunAt
	}
	if with.Payload == nil {
		m.Payload, err = c.deps.RefusedList.Payload(ctx, kept.ID)
		return m, err
	}
	m.Payload, m.ContentType = with.Payload.Data, cmp.Or(with.Payload.ContentType, charset.ReplacementType(m.ContentType, with.Payload.Data))
	return m, nil
}

// replacesMalformed refuses to drop what the sender asked for, but wrote wrongly.
func (with Mending) replacesMalformed(malformed []string) error {
	switch {
	case with.RunAt == nil && slices.Contains(malformed, refused.RunAt):
		return refuse(Invalid, "the message's run_at could not be read, and without it the job would run at once. "+
			"Give the time that its sender meant, or now (--run-at)")
	case with.DependsOn == nil && slices.Contains(malformed, refused.DependsOn):
		return refuse(Invalid, "the message's depends_on could not be read, and without it the job would not wait. "+
			"Give the jobs that its sender meant, or none (--depends-on)")
	case with.Priority == 0 && slices.Contains(malformed, refused.Priority):
		return refuse(Invalid, "the message's priority could not be read, and without it the job would take its type's. "+
			"Give the one that its sender meant: high, normal or low (--priority)")
	case with.Queues == nil && with.RunAt == nil && with.DependsOn == nil && with.Priority == 0 && slices.Contains(malformed, refused.Unknown):
		return refuse(Invalid, "the message has a parameter that does not exist, which may be a misspelt queue, run_at, depends_on or priority. "+
			"Give what its sender meant (--queue, --run-at, --depends-on, --priority), or --run-at now if it meant nothing")
	}
	return nil
}

func (c *Commands) submitMended(ctx context.Context, with Mending, kept refused.Kept, m refused.Message) (intake.Receipt, error) {
	submissions := []intake.Submission{{
		Type: m.Type, Payload: processors.Payload{ContentType: m.ContentType, Data: m.Payload},
		Queues: m.Queues, DefaultQueue: m.DefaultQueue, DependsOn: m.DependsOn, RunAt: m.RunAt, Priority: m.Priority, Key: m.Key, Manual: true,
		Source:     "refused message " + kept.ID.String() + " from " + kept.Sender,
		Attributes: map[string]string{refusedAtAttribute: kept.RefusedAt.UTC().Format(time.RFC3339Nano)},
	}}
	if with.Payload != nil {
		submissions[0].Attributes[query.MendedAttribute] = "true"
	}
	d, release, err := c.checkedDraft(ctx, with.Request, submissions)
	if err != nil {
		return intake.Receipt{}, err
	}
	defer release()
	if !with.AllowStale {
		if err := c.checkFresh(ctx, d, m.Type, kept.RefusedAt); err != nil {
			return intake.Receipt{}, err
		}
	}
	return c.submitDraft(ctx, d)
}

// checkFresh refuses a draft of one type if a message that came after a time has become a job in one of its queues.
func (c *Commands) checkFresh(ctx context.Context, d *draft, jobType string, came time.Time) error {
	// The head is read first, so that if the same call has made the jobs below it, they show as duplicates.
	head, err := c.deps.Log.Head(ctx)
	if err != nil {
		return err
	}
	queues, err := c.queuesOfNewJobs(ctx, d)
	if err != nil || len(queues) == 0 {
		return err
	}
	if err := c.awaitReadModels(ctx, head); err != nil {
		return err
	}
	messages := c.newMessages()
	for _, queue := range queues {
		var later uuid.UUID
		err := messages.newestFirst(ctx, domain.JobFilter{Type: jobType, Queue: queue, CreatedFrom: came}, 0, func(job carrier) bool {
			if job.message.at.After(came) {
				later = job.ID
			}
			return later == uuid.Nil
		})
		if err != nil {
			return err
		}
		if later != uuid.Nil {
			return refuse(Superseded, "the message is superseded by the later job %s in queue %q, which it would undo. "+
				"Discard it, or allow that (--allow-stale)", later, queue)
		}
	}
	return nil
}

func (c *Commands) awaitReadModels(ctx context.Context, position domain.Position) error {
	const timeout = 20 * time.Second
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := c.deps.Reads.Wait(limited, position)
	if errors.Is(err, query.ErrStopped) || err != nil && limited.Err() != nil && ctx.Err() == nil {
		return refuse(Unavailable, "it cannot be told whether a later message has superseded this one: %v. "+
			"Try again once an orchestrator keeps the read models up to date, or submit it unchecked (--allow-stale)", err)
	}
	return err
}

// queuesOfNewJobs leaves out the duplicates, which undo nothing, and the jobs that stand alone.
func (c *Commands) queuesOfNewJobs(ctx context.Context, d *draft) (queues []string, _ error) {
	var keys []ledger.Key
	for _, entry := range d.entries {
		keys = append(keys, entry.Keys...)
	}
	held, err := c.deps.Keys.FindKeys(ctx, keys)
	if err != nil {
		return nil, err
	}
	for i, entry := range d.entries {
		duplicate := slices.ContainsFunc(held[:len(entry.Keys)], func(key ledger.HeldKey) bool { return key.Job != uuid.Nil })
		held = held[len(entry.Keys):]
		_, alone := slices.BinarySearch(d.alone, i)
		if !duplicate && !alone {
			queues = append(queues, queuesOfEntry(&entry)...)
		}
	}
	slices.Sort(queues)
	return slices.Compact(queues), nil
}
