package reading

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

// An error's whole text stands in every list of jobs, and lists are polled. So the same text is
// recorded for the same caller only once in errorTime, or until maxErrors others have come.
const (
	errorTime = time.Hour
	maxErrors = 100_000
)

// withheld follows a summary that stands in for a text which the caller has the right to read.
const withheld = " (the whole text is withheld, because the read cannot be recorded)"

// JobError returns the text of a job's error that the caller may read, and notes it if it is the whole one.
func JobError(ctx context.Context, job Job, whole, summary string) string {
	return errorText(ctx, domain.ReadError, job.ID.String(), whole, summary, func(r *Reading) { r.Job(domain.ReadError, job) })
}

// NamedError is JobError for an error that belongs to no job.
func NamedError(ctx context.Context, kind domain.ContentKind, name, whole, summary string) string {
	return errorText(ctx, kind, name, whole, summary, func(r *Reading) { r.Named(kind, name) })
}

func errorText(ctx context.Context, kind domain.ContentKind, name, whole, summary string, note func(*Reading)) string {
	r := Of(ctx)
	text := auth.PrincipalOf(ctx).ErrorText(whole, summary)
	if r == nil || text == summary || text == "" {
		return text
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %s", r.actor, kind, name, whole))
	key := errorKey(digest[:])
	if r.recorder.errors.has(key, time.Now()) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.repeats = true
		return whole
	}
	if r.refusal != nil {
		return summary + withheld
	}
	note(r)
	r.note(func() { r.errors = append(r.errors, key) })
	return whole
}

// errorKey stands for a caller and one text of one thing.
type errorKey [16]byte

// knownErrors is the whole texts whose reading is on record. It is emptied when it is full or old.
type knownErrors struct {
	mu    sync.Mutex
	keys  map[errorKey]struct{}
	since time.Time
}

func (k *knownErrors) has(key errorKey, now time.Time) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	_, known := k.keys[key]
	return known && now.Sub(k.since) < errorTime
}

func (k *knownErrors) add(keys []errorKey, now time.Time) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, key := range keys {
		if k.keys == nil || len(k.keys) >= maxErrors || now.Sub(k.since) >= errorTime {
			k.keys, k.since = map[errorKey]struct{}{}, now
		}
		k.keys[key] = struct{}{}
	}
}
