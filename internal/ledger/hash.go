package ledger

import (
	"crypto/sha256"
	"encoding/binary"
)

// Hash is the commit's fingerprint, which seals are made of. It is the SHA-256 of
// the position, the time in Unix microseconds and the length of the stream's name,
// each as 8 bytes big-endian, then the id's 16 bytes, the stream's name and Records.
// Records hold the SHA-256 of every payload, result and log, so it covers those too.
func (c *Commit) Hash() [32]byte {
	var room [1024]byte // most commits fit, and then nothing is allocated
	text := binary.BigEndian.AppendUint64(room[:0], uint64(c.Position))
	text = binary.BigEndian.AppendUint64(text, uint64(c.At.UnixMicro()))
	text = binary.BigEndian.AppendUint64(text, uint64(len(c.Stream)))
	text = append(text, c.ID[:]...)
	text = append(text, c.Stream...)
	return sha256.Sum256(append(text, c.Records...))
}
