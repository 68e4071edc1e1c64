package ledger

import (
	"bytes"
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// RecentBlobs keeps no more bytes than this, and hands out no blob that is older.
const (
	recentBytes = 16 << 20
	recentAge   = 2 * time.Second
)

// RecentBlobs keeps copies of the payloads that this process has just stored, so that its own executor need not
// fetch and decompress them. Nobody else is served from it: audits, downloads and retention
// have to see the database. Its zero value is ready for use.
type RecentBlobs struct {
	wanted atomic.Bool // a process without an executor keeps nothing

	mu     sync.Mutex
	blobs  map[string]recentBlob // by SHA-256
	size   int
	pruned time.Time
}

type recentBlob struct {
	data  []byte
	added time.Time
}

// Keeping returns blobs whose PutAll also keeps copies, once they are durable.
func (r *RecentBlobs) Keeping(blobs Blobs) Blobs { return keepingBlobs{blobs, r} }

// Serving returns blobs whose Open hands out each copy once.
func (r *RecentBlobs) Serving(blobs Blobs) Blobs {
	r.wanted.Store(true)
	return servingBlobs{blobs, r}
}

type keepingBlobs struct {
	Blobs
	recent *RecentBlobs
}

func (b keepingBlobs) PutAll(ctx context.Context, blobs []Blob) error {
	err := b.Blobs.PutAll(ctx, blobs)
	if err == nil && b.recent.wanted.Load() {
		b.recent.keep(blobs, time.Now())
	}
	return err
}

type servingBlobs struct {
	Blobs
	recent *RecentBlobs
}

func (b servingBlobs) Open(ctx context.Context, sha256 string) (io.Reader, error) {
	if data, kept := b.recent.take(sha256, time.Now()); kept {
		return bytes.NewReader(data), nil
	}
	return b.Blobs.Open(ctx, sha256)
}

// keep passes over what does not fit, since the jobs that came earlier will start earlier.
func (r *RecentBlobs) keep(blobs []Blob, now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.blobs == nil {
		r.blobs = map[string]recentBlob{}
	}
	r.prune(now)
	for _, blob := range blobs {
		r.drop(blob.SHA256)
		if r.size+len(blob.Data) <= recentBytes {
			r.blobs[blob.SHA256] = recentBlob{bytes.Clone(blob.Data), now} // the bytes stay the submitter's to change
			r.size += len(blob.Data)
		}
	}
}

func (r *RecentBlobs) take(sha256 string, now time.Time) (data []byte, kept bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	blob, kept := r.blobs[sha256]
	r.drop(sha256)
	return blob.data, kept && now.Sub(blob.added) <= recentAge
}

// prune drops the old blobs, such as those of other nodes' jobs. It looks at all, and so does that only now and then.
func (r *RecentBlobs) prune(now time.Time) {
	if now.Sub(r.pruned) < recentAge/10 {
		return
	}
	r.pruned = now
	for sha256, blob := range r.blobs {
		if now.Sub(blob.added) > recentAge {
			r.drop(sha256)
		}
	}
}

func (r *RecentBlobs) drop(sha256 string) {
	r.size -= len(r.blobs[sha256].data)
	delete(r.blobs, sha256)
}
