package postgres

import (
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/attempt"
)

// A failover loses only the latest writes, so if it has lost any, one of these is among them.
const (
	maxSideWrites = 1024
	// sideWriteAge is how long a write may wait for its commit while the database answers.
	sideWriteAge = time.Minute
)

// sideWrite is a write outside the log on which a commit is about to rely: a job's transaction, or a blob.
// If a failover loses it and leaves the log whole, that commit must not be made.
type sideWrite struct {
	Stream  string          `json:"stream,omitempty"`
	Started domain.Position `json:"started,omitempty"`
	Blob    string          `json:"blob,omitempty"`
	Holder  uuid.UUID       `json:"holder"`

	at time.Time
}

func effectOf(m attempt.Marker) sideWrite { return sideWrite{Stream: m.Stream, Started: m.StartedAt} }

// era returns the era for a write outside the log. It is null if the log lies elsewhere.
func (db *DB) era() pgtype.Int8 {
	l := db.log.Load()
	if l == nil {
		return pgtype.Int8{}
	}
	return pgtype.Int8{Int64: l.Era(), Valid: true}
}

// wrote remembers a write that began in an era. It returns errOtherEra if that has ended, since nobody has then checked that the write survived.
func (db *DB) wrote(era pgtype.Int8, w sideWrite) error {
	if !era.Valid {
		return nil
	}
	t := db.log.Load().tail
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.known.Era != era.Int64 {
		return errOtherEra
	}
	w.at = time.Now()
	t.writes = append(t.writes, w)
	if len(t.writes) > maxSideWrites {
		t.writes = t.writes[1:]
	}
	t.version++
	return nil
}

// forgetOldWrites is called whenever the database has answered. Time in which it was away does not count.
func (t *tail) forgetOldWrites(now time.Time) {
	if now.Sub(t.answered) > 5*hintedPollEvery {
		t.steadySince = now
	}
	t.answered = now
	if now.Sub(t.steadySince) < sideWriteAge {
		return
	}
	for len(t.writes) > 0 && now.Sub(t.writes[0].at) > sideWriteAge {
		t.writes = t.writes[1:]
	}
}

// forgetWritesBefore takes the time at which a commit was first sent that the process now knows of. A server that has
// that commit has all earlier writes too, so one of those that is missing there has been purged, and not lost.
func (t *tail) forgetWritesBefore(sent time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for len(t.writes) > 0 && t.writes[0].at.Before(sent) {
		t.writes = t.writes[1:]
	}
}

// forgetHolders drops the writes of blobs that are being released, so that their absence is not taken for a loss.
func (t *tail) forgetHolders(holders []uuid.UUID) {
	released := make(map[uuid.UUID]bool, len(holders))
	for _, holder := range holders {
		released[holder] = true
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.writes = slices.DeleteFunc(t.writes, func(w sideWrite) bool { return released[w.Holder] })
}
