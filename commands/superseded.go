package commands

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/projections/query"
)

// refusedAtAttribute is on the jobs of a refused message that an operator has submitted. It says when the message came.
const refusedAtAttribute = "refusedAt"

// message is what a job carries, as its sender sent it. A job and all its copies share one.
// Whether a job supersedes another goes by their messages: a copy of an old job brings no news.
//
// Nor do the follow-ups of such a copy, however new they are. They are ranked by the message with which their flow began.
type message struct {
	at       time.Time // when it came
	position domain.Position
	copied   bool // by the resubmission that is being decided
	// makes has the types of the follow-ups that the copy is sure to make. If it is nil, the copy makes all anew.
	makes map[string]bool

	jobType string // of a follow-up
	depth   int    // how many jobs it follows from

	parent *message  // that of the job which it follows from, if any
	first  *message  // of its flow, which may be itself; nil if a job in between is forgotten
	madeBy uuid.UUID // the nearest copy among the jobs that it follows from, if any
}

func (m *message) after(other *message) bool {
	fromCopy := m.madeBy != uuid.Nil || other.madeBy != uuid.Nil
	if fromCopy && m.first != nil && other.first != nil {
		if m.first != other.first {
			return m.first.after(other.first)
		}
		if m.madeBy != other.madeBy {
			return false
		}
	}
	return m.at.After(other.at) || m.at.Equal(other.at) && m.position > other.position
}

// flow returns the message with which its flow began, as far as that is known.
func (m *message) flow() *message { return cmp.Or(m.first, m) }

// remade reports whether the resubmission copies a job that this one follows from, and that copy makes its branch anew.
func (m *message) remade() bool {
	if m.parent == nil {
		return false
	}
	return m.parent.copied && (m.parent.makes == nil || m.parent.makes[m.jobType]) || m.parent.remade()
}

// carrier is a job with its message.
type carrier struct {
	*query.Job
	message *message
}

// fresh reports whether the job brought news when it was created.
func (c carrier) fresh() bool { return c.message.at.Equal(c.CreatedAt) && c.message.madeBy == uuid.Nil }

// supersedes reports whether running an earlier job's message again would undo this job.
func (c carrier) supersedes(earlier carrier) bool {
	return c.Position > earlier.Position && !c.message.copied && c.message.after(earlier.message)
}

// messages finds the messages of jobs, and remembers them by job.
type messages struct {
	reads  *query.Reads
	known  map[uuid.UUID]*message
	isCopy map[uuid.UUID]bool
}

func (c *Commands) newMessages() messages {
	return messages{c.deps.Reads, map[uuid.UUID]*message{}, map[uuid.UUID]bool{}}
}

func (m messages) of(ctx context.Context, jobs []*query.Job) ([]carrier, error) {
	var unknown []*query.Job
	for _, job := range jobs {
		if m.known[job.ID] == nil {
			unknown = append(unknown, job)
		}
	}
	if err := m.learn(ctx, unknown); err != nil {
		return nil, err
	}
	carriers := make([]carrier, len(jobs))
	for i, job := range jobs {
		carriers[i] = carrier{job, m.known[job.ID]}
	}
	return carriers, nil
}

// learn first learns the jobs that these were copied from or follow from.
func (m messages) learn(ctx context.Context, jobs []*query.Job) error {
	var earlier []uuid.UUID
	for _, job := range jobs {
		if id := cmp.Or(job.Original, job.Parent); id != uuid.Nil && m.known[id] == nil {
			earlier = append(earlier, id)
		}
	}
	if err := m.learnByID(ctx, earlier); err != nil {
		return err
	}
	for _, job := range jobs {
		if m.known[job.ID] == nil {
			m.known[job.ID] = m.messageOf(job)
			m.isCopy[job.ID] = job.CopyOf != uuid.Nil
		}
	}
	return nil
}

func (m messages) messageOf(job *query.Job) *message {
	if job.Original != uuid.Nil {
		return m.known[job.Original]
	}
	if job.Parent == uuid.Nil {
		own := &message{at: arrival(job), position: job.Position}
		own.first = own
		return own
	}
	parent := m.known[job.Parent]
	own := &message{at: job.CreatedAt, position: job.Position, parent: parent, first: parent.first, madeBy: parent.madeBy}
	own.jobType, own.depth = job.Type, parent.depth+1
	if m.isCopy[job.Parent] {
		own.madeBy = job.Parent
	}
	return own
}

func (m messages) learnByID(ctx context.Context, ids []uuid.UUID) error {
	if len(ids) == 0 {
		return nil
	}
	jobs, err := m.reads.JobsByID(ctx, ids)
	if err != nil {
		return err
	}
	for i, job := range jobs {
		if job == nil {
			m.known[ids[i]] = new(message) // it is forgotten, and so older than what its queue has left
		}
	}
	return m.learn(ctx, slices.DeleteFunc(jobs, func(job *query.Job) bool { return job == nil }))
}

func arrival(job *query.Job) time.Time {
	refusedAt, err := time.Parse(time.RFC3339Nano, job.Attributes[refusedAtAttribute])
	if err != nil {
		return job.CreatedAt
	}
	return refusedAt
}

// isTest reports whether a job carries a test IDoc, which changes nothing. The attribute is not enough, since a
// submission can set it and an edit can take the flag away. A job whose payload cannot be read counts as real.
func (m messages) isTest(ctx context.Context, job *query.Job) bool {
	if job.Attributes["test"] != "X" {
		return false
	}
	content, err := m.reads.Payload(ctx, job, 0)
	if err != nil {
		return false
	}
	payload, err := original{Job: job, content: content}.payload(ctx)
	return err == nil && idoc.OnlyTests(payload)
}

// newestFirst visits the jobs after a position that match a filter and have run or will run, until visit returns false.
// It leaves out test IDocs.
func (m messages) newestFirst(ctx context.Context, filter domain.JobFilter, after domain.Position, visit func(carrier) bool) error {
	for paging := (query.Paging{}); ; paging.First = query.MaxPage {
		page, err := m.reads.Jobs(ctx, filter, paging)
		if err != nil {
			return err
		}
		var jobs []*query.Job
		for _, job := range page.Items {
			givenUp := job.State == domain.Archived || job.ArchiveRequest != nil && job.State != domain.Running && !job.State.Finished()
			if job.Position > after && !givenUp && !m.isTest(ctx, job) {
				jobs = append(jobs, job)
			}
		}
		carriers, err := m.of(ctx, jobs)
		if err != nil {
			return err
		}
		for _, c := range carriers {
			if !visit(c) {
				return nil
			}
		}
		if !page.More || page.Items[len(page.Items)-1].Position <= after {
			return nil
		}
		paging.After = page.End
	}
}
