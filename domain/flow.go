package domain

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/google/uuid"
)

// The limits of a flow, which is one message and the jobs that follow from it.
const (
	MaxFollowUps  = 10_000 // of one job
	MaxFlowLevels = 32     // the first job is the first level
)

// FollowUps is the jobs that a success creates, all or none. Until they all
// exist their flow is open, and their parent cannot be purged.
type FollowUps struct {
	First uuid.UUID `json:"first"` // the ids count up from this one
	Count int       `json:"count"`
	// List says what each is to be. It is content, since it may hold their payloads.
	List Content `json:"list"`
}

// MadeFollowUp is a follow-up that an earlier job of the same message has made.
type MadeFollowUp struct {
	Type   string `json:"jobType"`
	Output bool   `json:"output,omitzero"` // it got its parent's output, and not its payload
}

// ID returns the id of a follow-up, counted from zero.
func (f *FollowUps) ID(index int) uuid.UUID {
	id := f.First
	binary.BigEndian.PutUint32(id[12:], binary.BigEndian.Uint32(id[12:])+uint32(index))
	return id
}

// FollowUpQueue names the queue of a follow-up for which nobody names one. A name
// that would be too long keeps its beginning, and ends in a hash of the whole.
func FollowUpQueue(jobType, parentQueue string) string {
	name := jobType + ":" + parentQueue
	if len(name) <= maxNameBytes {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	suffix := fmt.Sprintf("~%x", sum[:16])
	return strings.ToValidUTF8(name[:maxNameBytes-len(suffix)], "") + suffix
}
