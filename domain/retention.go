package domain

import (
	"cmp"
	"time"

	"github.com/google/uuid"
)

// The streams of housekeeping. Nothing is ever dropped from them. They are apart
// from the queues' streams, so that a purge and a busy queue never delay each other.
const (
	// ColdStream has a JobsColdStored for each file in cold storage.
	ColdStream = "cold-storage"
	// PurgeStream has JobsPurged and PurgesFenced.
	PurgeStream = "purges"
	// RestoreStream has LedgerRestored.
	RestoreStream = "restores"
)

// JobsColdStored says that a file of whole commits is in cold storage and has been read back.
type JobsColdStored struct {
	File    string   `json:"file"`
	SHA256  string   `json:"sha256"` // of the file, in hex
	Size    int64    `json:"size"`
	Jobs    int      `json:"jobs"` // whose creation it holds
	Commits int      `json:"commits"`
	First   Position `json:"first"`
	Last    Position `json:"last"`
	// Recovered counts the commits that the log had lost in a restore, and that only the file has.
	Recovered int `json:"recovered,omitzero"`
}

// JobsPurged is the decision to drop prefixes of streams from the live log. It is
// recorded first, and then carried out whatever crashes. Each commit that it drops
// is in one of Files, or else is forgotten and leaves only its hash.
type JobsPurged struct {
	Cuts    []PurgeCut `json:"cuts"`
	Jobs    int        `json:"jobs"` // whose creation it drops
	Commits int        `json:"commits"`
	// Digest is the SHA-256, in hex, of the dropped commits' hashes in the order of their positions.
	Digest string      `json:"digest"`
	Files  []PurgeFile `json:"files,omitempty"`

	// Forgotten is the jobs that have no copy. Events of theirs may be left in later
	// commits and in those that they share with other jobs, but their blobs are gone.
	Forgotten        []uuid.UUID `json:"forgotten,omitempty"`
	ForgottenCommits int         `json:"forgottenCommits,omitzero"`
	// ForgottenDigest is as Digest, over the forgotten commits alone. It is empty if there are none.
	ForgottenDigest string `json:"forgottenDigest,omitzero"`

	// Packets is those that go although some of their jobs may stay, since they hold messages that are forgotten.
	Packets []PurgePacket `json:"packets,omitempty"`

	// Signature is the audit key's, over all the rest and the ledger's identity.
	Signature string `json:"signature,omitzero"`
}

// PurgeCut is the part of a stream below a position.
type PurgeCut struct {
	Stream string   `json:"stream"`
	Before Position `json:"before"`
	More   bool     `json:"more,omitzero"` // the purge was full, and the next one goes on here
}

// PurgeFile is a cold file, and how many of a purge's commits it holds.
type PurgeFile struct {
	File    string `json:"file"`
	SHA256  string `json:"sha256"`
	Commits int    `json:"commits"`
}

// PurgePacket is a packet as the jobs of one type hold it.
type PurgePacket struct {
	SHA256  string `json:"sha256"`
	JobType string `json:"jobType"`
}

// Compare orders packets.
func (p PurgePacket) Compare(other PurgePacket) int {
	return cmp.Or(cmp.Compare(p.SHA256, other.SHA256), cmp.Compare(p.JobType, other.JobType))
}

// PurgesFenced follows a QueueHeld. It breaks the condition of any purge that was planned before the hold.
type PurgesFenced struct{}

// LedgerRestored records that the ledger went back to an older backup. What was
// written in the lost window is gone, but for what cold storage had.
type LedgerRestored struct {
	LostAfter   Position  `json:"lostAfter"`          // where the backup ends
	LostSince   time.Time `json:"lostSince,omitzero"` // the time of its last commit
	LostThrough Position  `json:"lostThrough"`        // the ledger had come at least this far
	Evidence    string    `json:"evidence"`
	// Recovered counts the commits of the window that cold storage brought back.
	Recovered int `json:"recovered"`
	// Unusable is the window's cold files that are damaged, or whose positions had been used again.
	Unusable []string `json:"unusable,omitempty"`
}

func (*JobsColdStored) EventType() string { return "JobsColdStored" }
func (*JobsPurged) EventType() string     { return "JobsPurged" }
func (*PurgesFenced) EventType() string   { return "PurgesFenced" }
func (*LedgerRestored) EventType() string { return "LedgerRestored" }
