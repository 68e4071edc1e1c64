package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/reading"
)

// Content is a payload, packet, result, log or sent message that has been found but not yet read.
type Content struct {
	domain.Content
	Kind    domain.ContentKind
	job     reading.Job
	version int // of a payload
	inline  []byte
	blobs   ledger.Blobs
}

// Version returns which version of a payload it is.
func (c Content) Version() int { return c.version }

// Open reads the bytes for as long as ctx lasts, in order to hand them out, and notes that in the request's reading.
// The reader ends with ledger.ErrAltered if they are not those that were recorded.
func (c Content) Open(ctx context.Context) (io.Reader, error) {
	reader, err := ledger.OpenContent(ctx, c.blobs, c.Content, c.inline)
	if err == nil {
		reading.Of(ctx).Version(c.Kind, c.version, c.job)
	}
	return reader, err
}

// ReadAll reads all the bytes for Jobledger's own use, as to copy a job. It notes nothing.
func (c Content) ReadAll(ctx context.Context) ([]byte, error) {
	return ledger.ReadContent(ctx, c.blobs, c.Content, c.inline)
}

// Payloads finds the present payloads of many jobs at once.
func (r *Reads) Payloads(ctx context.Context, jobs []*Job) ([]Content, error) {
	refs := make([]ledger.Ref, len(jobs))
	for i, job := range jobs {
		refs[i] = ledger.Ref{Stream: job.Stream(), Position: job.PayloadAt()}
	}
	loaded, err := ledger.LoadDecoded(ctx, r.log, refs)
	if err != nil {
		return nil, err
	}
	contents := make([]Content, len(jobs))
	for i, job := range jobs {
		if contents[i], err = r.pick(loaded[i], job, "payload", payloadOf); err != nil {
			return nil, err
		}
		contents[i].version = job.Edits + 1
	}
	return contents, nil
}

// Payload finds a version of a job's payload: 1 is the submitted one, and 0 the present one.
func (r *Reads) Payload(ctx context.Context, job *Job, version int) (Content, error) {
	content, err := r.payload(ctx, job, version)
	content.version = cmp.Or(version, job.Edits+1)
	return content, err
}

func (r *Reads) payload(ctx context.Context, job *Job, version int) (Content, error) {
	switch {
	case version < 0 || version > job.Edits+1:
		return Content{}, refuse(ErrNotFound, "job %s has no payload of version %d; its latest is %d", job.ID, version, job.Edits+1)
	case version == 0 || version == job.Edits+1:
		return r.content(ctx, job, job.PayloadAt(), "payload", payloadOf)
	case version == 1:
		return r.content(ctx, job, job.Position, "payload", payloadOf)
	}
	versions, err := r.PayloadVersions(ctx, job)
	if err != nil {
		return Content{}, err
	}
	if len(versions) < version {
		return Content{}, fmt.Errorf("version %d of the payload of job %s: %w", version, job.ID, ledger.ErrNoContent)
	}
	return r.content(ctx, job, versions[version-1].position, "payload", payloadOf)
}

// Result finds the result of a job that has succeeded.
func (r *Reads) Result(ctx context.Context, job *Job) (Content, error) {
	return r.content(ctx, job, job.last, "result", resultOf)
}

// Results finds the results of many jobs at once: one for each, or nil where there is none.
func (r *Reads) Results(ctx context.Context, jobs []*Job) ([]*Content, error) {
	return r.optionalContents(ctx, jobs, resultOf, func(job *Job) domain.Position {
		if job.State != domain.Succeeded {
			return 0
		}
		return job.last
	})
}

// Sent finds what a job's mapping made for its receiver, in the latest attempt that recorded that.
func (r *Reads) Sent(ctx context.Context, job *Job) (Content, error) {
	if job.sent == 0 {
		return Content{}, refuse(ErrNotFound, "job %s has no record of what was sent. Only an attempt that maps its payload leaves one", job.ID)
	}
	return r.content(ctx, job, job.sent, "sent message", sentOf)
}

// SentByEach is Sent for many jobs at once, with nil where there is nothing.
func (r *Reads) SentByEach(ctx context.Context, jobs []*Job) ([]*Content, error) {
	return r.optionalContents(ctx, jobs, sentOf, func(job *Job) domain.Position { return job.sent })
}

// optionalContents finds a content of each job in the commit that at names. Zero names none.
func (r *Reads) optionalContents(ctx context.Context, jobs []*Job, of func(domain.Fact) *domain.Content, at func(*Job) domain.Position) ([]*Content, error) {
	var refs []ledger.Ref
	var owners []int
	for i, job := range jobs {
		if position := at(job); position != 0 {
			refs, owners = append(refs, ledger.Ref{Stream: job.Stream(), Position: position}), append(owners, i)
		}
	}
	loaded, err := ledger.LoadDecoded(ctx, r.log, refs)
	if err != nil {
		return nil, err
	}
	contents := make([]*Content, len(jobs))
	for n, i := range owners {
		if content, err := r.pick(loaded[n], jobs[i], "content", of); err == nil {
			contents[i] = &content
		}
	}
	return contents, nil
}

// Log finds the log of the latest attempt that left one.
func (r *Reads) Log(ctx context.Context, job *Job) (Content, error) {
	if job.log == 0 {
		return Content{}, refuse(ErrNotFound, "job %s has no log", job.ID)
	}
	return r.content(ctx, job, job.log, "log", logOf)
}

func logOf(fact domain.Fact) *domain.Content     { return ledger.ContentsOf(fact).Log }
func sentOf(fact domain.Fact) *domain.Content    { return ledger.ContentsOf(fact).Sent }
func payloadOf(fact domain.Fact) *domain.Content { return ledger.ContentsOf(fact).Payload }
func packetOf(fact domain.Fact) *domain.Content  { return ledger.ContentsOf(fact).Packet }
func resultOf(fact domain.Fact) *domain.Content  { return ledger.ContentsOf(fact).Result }

func (r *Reads) content(ctx context.Context, job *Job, at domain.Position, what string, of func(domain.Fact) *domain.Content) (Content, error) {
	loaded, err := ledger.LoadDecoded(ctx, r.log, []ledger.Ref{{Stream: job.Stream(), Position: at}})
	if err != nil {
		return Content{}, err
	}
	return r.pick(loaded[0], job, what, of)
}

func (r *Reads) pick(from ledger.Decoded, job *Job, what string, of func(domain.Fact) *domain.Content) (Content, error) {
	if from.Position == 0 {
		return Content{}, fmt.Errorf("the %s of job %s: %w", what, job.ID, ledger.ErrNoContent)
	}
	for _, e := range from.Events {
		if content := of(e.Fact); content != nil && e.Job == job.ID {
			return Content{Content: *content, Kind: kindOf(content, e.Fact), job: job.Noted(), inline: from.Payload, blobs: r.blobs}, nil
		}
	}
	return Content{}, refuse(ErrNotFound, "job %s has no %s", job.ID, what)
}

// kindOf says which of a fact's contents one is.
func kindOf(content *domain.Content, fact domain.Fact) domain.ContentKind {
	switch all := ledger.ContentsOf(fact); content {
	case all.Payload:
		return domain.ReadPayload
	case all.Packet:
		return domain.ReadPacket
	case all.Log:
		return domain.ReadLog
	case all.Sent:
		return domain.ReadSent
	}
	return domain.ReadResult
}

// PayloadVersion is the payload that a job was submitted with, or that an edit gave it.
type PayloadVersion struct {
	Job                 *Job
	Version             int
	Actor, Reason       string
	At                  time.Time
	ContentType, SHA256 string
	Size                int64
	position            domain.Position
}

// PayloadVersions lists a job's payloads, oldest first.
func (r *Reads) PayloadVersions(ctx context.Context, j *Job) (versions []PayloadVersion, _ error) {
	var past domain.Job // the fold tells an edit that took effect from one that came too late
	for paging := (Paging{}); ; {
		page, err := r.JobEvents(ctx, j, paging)
		if err != nil {
			return nil, err
		}
		for _, e := range page.Items {
			past.Evolve(e.Event, e.Mark.Position)
			content, brings := ledger.PayloadOf(domain.Commit{Events: []domain.Event{e.Event}})
			if brings && past.Edits == len(versions) {
				versions = append(versions, PayloadVersion{
					Job: j, Version: past.Edits + 1, Actor: e.Actor, Reason: e.Reason, At: e.At,
					ContentType: content.Type, SHA256: content.SHA256, Size: content.Size, position: e.Mark.Position,
				})
			}
		}
		if len(versions) > j.Edits || !page.More {
			return versions, nil
		}
		paging = Paging{First: MaxPage, After: page.End}
	}
}

// ErrGone marks a packet that housekeeping has dropped.
var ErrGone = errors.New("gone")

// Packet finds the request that a job's payload was cut from.
func (r *Reads) Packet(ctx context.Context, job *Job) (Content, error) {
	packet, err := r.content(ctx, job, job.Position, "packet", packetOf)
	if err != nil {
		return packet, err
	}
	// The bytes may still be there, in a cold file or for a job of another type.
	var dropped bool
	err = r.pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM jobledger.dropped_packets WHERE sha256 = $1 AND job_type = $2 AND event > $3)`,
		packet.SHA256, job.Type, int64(job.Position)).Scan(&dropped)
	if err != nil {
		return Content{}, err
	}
	if dropped {
		return Content{}, refuse(ErrGone, "the packet of job %s was dropped, since its job type forgets messages (archive: false). The job's own payload is kept", job.ID)
	}
	return packet, nil
}
