package query

import (
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// shortIDBytes is the end of a job's id by which lists show it. The beginning is a time, which many jobs share.
const shortIDBytes = 4

func parseShortID(text string) (_ []byte, ok bool) {
	short, err := hex.DecodeString(strings.TrimSpace(text))
	return short, err == nil && len(short) == shortIDBytes
}

// JobID returns the id that a text means: a whole one, whether or not a job has it, or the last eight digits of one.
// It fails with ErrNotFound if no job that the caller sees has those digits, and with ErrBadInput if several have.
func (v Visible) JobID(ctx context.Context, text string) (uuid.UUID, error) {
	if id, err := uuid.Parse(strings.TrimSpace(text)); err == nil {
		return id, nil
	}
	short, ok := parseShortID(text)
	if !ok {
		return uuid.Nil, refuse(ErrBadInput, "%.60q is not a job's id, which is a UUID or its last eight digits", text)
	}
	if _, err := v.reads.CatchUp(ctx); err != nil { // or a second job with these digits could be overlooked
		return uuid.Nil, err
	}
	jobs, err := v.reads.jobsWhere(ctx, `SELECT position FROM jobledger.job_origins WHERE `+ShortIDKey+` = $1 ORDER BY position`, short)
	jobs = slices.DeleteFunc(jobs, func(j *Job) bool { return !v.sees(j) })
	switch {
	case err != nil:
		return uuid.Nil, err
	case len(jobs) == 0:
		return uuid.Nil, refuse(ErrNotFound, "there is no job whose id ends in %x", short)
	case len(jobs) == 1:
		return jobs[0].ID, nil
	}
	const named = 10
	var candidates []string
	for _, j := range jobs[:min(len(jobs), named)] {
		candidates = append(candidates, fmt.Sprintf("%s (%s in %q, %s)", j.ID, j.Type, j.Queues[0], j.CreatedAt.Format(time.RFC3339)))
	}
	return uuid.Nil, refuse(ErrBadInput, "the ids of %d jobs end in %x. Give the whole id: %s", len(jobs), short, strings.Join(candidates, ", "))
}
