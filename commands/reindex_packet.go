package commands

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

// splitPacket is a packet as today's job type splits it. Its jobs follow each other, so a reindexing remembers only one.
type splitPacket struct {
	jobType, sha256 string
	parts           map[string][]processors.Part // by their payload's SHA-256
	err             error
}

// withPacket adds to a job's new attributes those that its splitter finds only in the packet around it.
// It reads the packet only if the job would otherwise lose a value. A follow-up has none, and keeps what it took from one.
func (r *reindexing) withPacket(ctx context.Context, job *query.Job, index domain.Index) (domain.Index, error) {
	jobType, _ := r.deps.Catalog.Type(job.Type)
	if _, splits := jobType.Processor.(processors.Splitter); !splits || job.CopyOf != uuid.Nil || agrees(job.Index, index) {
		return index, nil
	}
	created, err := r.deps.Reads.Creations(ctx, []*query.Job{job})
	if err != nil {
		return index, err
	}
	own := job.Only(func(name string) bool { return slices.Contains(created[0].FromPacket, name) })
	if created[0].Packet != nil {
		own, err = r.fromStoredPacket(ctx, job, jobType, created[0])
	}
	if job.Edits > 0 {
		return index.With(own), err
	}
	return own.With(index), err
}

// fromStoredPacket returns the attributes that today's splitter finds for a job only in its packet.
func (r *reindexing) fromStoredPacket(ctx context.Context, job *query.Job, jobType processors.Type, created *domain.JobCreated) (domain.Index, error) {
	if sha256 := created.Packet.SHA256; r.packet.sha256 != sha256 || r.packet.jobType != job.Type {
		first := r.packet.sha256 == ""
		r.packet = splitPacket{jobType: job.Type, sha256: sha256}
		r.packet.parts, r.packet.err = r.split(ctx, job, jobType)
		if first { // or a large packet would leave each call the time for one job
			r.until = time.Now().Add(reindexTime)
		}
	}
	parts := r.packet.parts[created.Payload.SHA256]
	if len(parts) == 0 {
		return domain.Index{}, r.packet.err
	}
	return r.onlyInPacket(ctx, job, parts)
}

// agrees reports whether another index has the same values for all of one's attributes.
func agrees(one, other domain.Index) bool {
	return one.Equal(other.Only(func(name string) bool { return one.Attributes[name] != "" }))
}

func (r *reindexing) split(ctx context.Context, job *query.Job, jobType processors.Type) (map[string][]processors.Part, error) {
	content, err := r.deps.Reads.Packet(ctx, job)
	if errors.Is(err, query.ErrGone) {
		return nil, &Error{NotFound, errors.New("its packet, from which some of them may come, has been dropped")}
	}
	if err != nil {
		return nil, err
	}
	packet, err := original{Job: job, content: content}.payload(ctx)
	if err != nil {
		return nil, err
	}
	jobType.Queue = nil
	parts, err := intake.Split(jobType, packet)
	if err != nil {
		return nil, &Error{Invalid, err}
	}
	byPayload := map[string][]processors.Part{}
	for _, part := range parts {
		sha256 := ledger.DescribePayload(part.Payload.ContentType, part.Payload.Data).SHA256
		byPayload[sha256] = append(byPayload[sha256], part)
	}
	return byPayload, nil
}

// onlyInPacket returns the attributes that a job's part has in the packet, and not by itself.
// Of several parts with the job's bytes it takes the one whose attributes the job has, or else the first.
func (r *reindexing) onlyInPacket(ctx context.Context, job *query.Job, parts []processors.Part) (first domain.Index, _ error) {
	alone, err := r.extract(ctx, job.Type, parts[0].Payload)
	if err != nil {
		return first, err
	}
	for i, part := range parts {
		all, err := indexOf(part)
		if err != nil {
			return first, &Error{Invalid, err}
		}
		own := all.Only(func(name string) bool { return !slices.Equal(all.Values(name), alone.Values(name)) })
		if agrees(own, job.Index) {
			return own, nil
		}
		if i == 0 {
			first = own
		}
	}
	return first, nil
}
