package query

import (
	"context"
	"errors"

	"github.com/jobledger/jobledger/domain"
)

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

// JobsAt returns the jobs that were created at any of the positions.
func (r *Reads) JobsAt(ctx context.Context, positions []domain.Position) ([]*Job, error) {
	return collect(ctx, r, scanJob, jobsByPositionSQL, positions)
}
