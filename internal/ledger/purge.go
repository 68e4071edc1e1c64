package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// PurgeStatement is the text that is signed: all that the purge says, and of which ledger.
func PurgeStatement(ledger uuid.UUID, p *domain.JobsPurged) []byte {
	text := fmt.Appendf(nil, "jobledger purge 1\nledger %s\njobs %d\ncommits %d %s\nforgotten commits %d %s\n",
		ledger, p.Jobs, p.Commits, counted(p.Digest), p.ForgottenCommits, counted(p.ForgottenDigest))
	for _, cut := range p.Cuts {
		text = fmt.Appendf(text, "cut %s %d %t\n", counted(cut.Stream), cut.Before, cut.More)
	}
	for _, file := range p.Files {
		text = fmt.Appendf(text, "file %s %s %d\n", counted(file.File), counted(file.SHA256), file.Commits)
	}
	for _, job := range p.Forgotten {
		text = fmt.Appendf(text, "forgotten %s\n", job)
	}
	for _, packet := range p.Packets {
		text = fmt.Appendf(text, "packet %s %s\n", counted(packet.SHA256), counted(packet.JobType))
	}
	return text
}

// counted puts its length before a text, so that no text can pass for several.
func counted(text string) string { return fmt.Sprintf("%d:%s", len(text), text) }

// PurgeDigest works out a digest of a JobsPurged. Its zero value has no commits.
type PurgeDigest struct{ sum hash.Hash }

// Add takes a commit's Hash. Commits must come in the order of their positions.
func (d *PurgeDigest) Add(commitHash []byte) {
	if d.sum == nil {
		d.sum = sha256.New()
	}
	d.sum.Write(commitHash)
}

// String returns the digest in hex, or "" for no commits.
func (d *PurgeDigest) String() string {
	if d.sum == nil {
		return ""
	}
	return hex.EncodeToString(d.sum.Sum(nil))
}
