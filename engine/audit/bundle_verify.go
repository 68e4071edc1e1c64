package audit

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/ledger"
)

// maxLineBytes has room for the proofs of a seal that is full of units.
const maxLineBytes = 64 << 20

// bundleReader checks a bundle line by line.
type bundleReader struct {
	*Report
	lines  *bufio.Scanner
	number int
	line   *line // the next one; nil at the end
	sum    hash.Hash
	before tlog.Hash // the sum of the lines before a signature

	head      *Checkpoint
	tree      tree
	streams   map[string]bool // of the bundle's queues
	links     *links          // nil unless it has related queues
	units     units
	forgotten int
}

// VerifyBundle checks that a bundle is a queue's genuine and complete history. It needs nothing but its arguments.
// Anyone can sign a bundle with a key of their own, so it fails unless the trust has a key.
func VerifyBundle(file io.Reader, trust Trust) (*Report, error) {
	report, err := readBundle(file, trust)
	if err == nil && trust.Checkpoint == nil && trust.PublicKey == "" && len(trust.OwnKeys) == 0 {
		report.differ(Difference{}, "no key is trusted, so the bundle may be anyone's. Give --public-key or --checkpoint, with one that you got from the ledger's operators by another way")
	}
	return report, err
}

// CheckDownload checks that a bundle is whole and agrees with its own signatures. It does not prove whose those are.
func CheckDownload(file io.Reader) (*Report, error) { return readBundle(file, Trust{}) }

func readBundle(file io.Reader, trust Trust) (*Report, error) {
	r := &bundleReader{Report: newReport(), lines: bufio.NewScanner(charset.NewReader(file)), sum: sha256.New(), units: units{}}
	r.lines.Buffer(nil, maxLineBytes)
	r.advance()
	header := r.line
	switch {
	case r.lines.Err() != nil:
		return nil, fmt.Errorf("read the bundle: %w", r.lines.Err())
	case header == nil || header.Bundle == 0 || r.number != 1:
		return nil, errors.New("this is not a bundle as 'jobledger audit export' writes it: its first line is no header")
	case header.Bundle != bundleFormat && header.Bundle != relatedFormat:
		return nil, fmt.Errorf("the bundle has format %d, which this release cannot read. Use a newer one", header.Bundle)
	}
	var err error
	if r.head, err = parseCheckpoint(header.Checkpoint); err != nil || r.head.openBytes > 0 {
		r.differ(Difference{}, "the bundle's checkpoint is not genuine")
		return r.Report, nil
	}
	r.Ledger, r.Queue = r.head.Ledger, header.Queue
	r.streams = map[string]bool{domain.QueueStream(r.Queue): true}
	if header.Bundle == relatedFormat {
		r.Related, r.LeftOut, r.links = header.Related, header.LeftOut, newLinks(header.queues())
		for _, queue := range r.Related {
			r.streams[domain.QueueStream(queue)] = true
		}
	}
	r.judgeKeys(r.head, header.Handovers, trust)
	for r.advance(); r.line != nil && r.line.Signature == "" && r.line.Failure == ""; {
		switch {
		case r.line.Seal != nil:
			r.readSeal()
		case r.line.Absent != nil && r.links != nil:
			r.Absent = append(r.Absent, r.line.Absent...)
			r.advance()
		default:
			r.stray()
		}
	}
	if r.links != nil {
		r.judgeLinks(r.links)
	}
	r.finish(trust.Checkpoint)
	if err := r.lines.Err(); err != nil {
		return nil, fmt.Errorf("read line %d of the bundle: %w", r.number+1, err)
	}
	return r.Report, nil
}

// advance takes no offence at what a transfer as text does to a file: line ends and blank lines.
func (r *bundleReader) advance() {
	for r.line = nil; r.line == nil && r.lines.Scan(); {
		r.number++
		text := bytes.TrimSpace(r.lines.Bytes())
		if len(text) == 0 {
			continue
		}
		r.line = new(line)
		if json.Unmarshal(text, r.line) != nil {
			r.differ(Difference{}, "line %d of the bundle cannot be read", r.number)
			r.line = nil
		} else if r.line.Signature != "" {
			r.before = tlog.Hash(r.sum.Sum(nil))
		}
		r.sum.Write(text)
		r.sum.Write([]byte{'\n'})
	}
}

// stray passes over a line that no proof asks for, with the contents that follow it.
func (r *bundleReader) stray() {
	r.differ(Difference{Position: r.line.Position, Stream: r.line.Stream}, "line %d of the bundle does not belong there: no proof lists it", r.number)
	r.advance()
	r.skipContents()
}

func (r *bundleReader) skipContents() {
	for r.line != nil && r.line.Content != "" {
		r.advance()
	}
}

func (r *bundleReader) readSeal() {
	seal, proofs := r.line.Seal, r.line.Proofs
	place := Difference{Position: seal.First}
	if seal.Number != r.tree.size {
		r.differ(place, "seal %d stands where seal %d belongs, so a part of the history is not accounted for", seal.Number, r.tree.size)
	}
	r.tree.add(seal.root())
	proved := map[string]bool{}
	for i := range proofs {
		p := &proofs[i]
		if r.streams[p.Stream] {
			r.units.join(p)
		}
		proved[p.Stream], place.Stream = true, p.Stream
		if !r.streams[p.Stream] && !r.units[p.Stream] {
			r.differ(place, "this stream is no part of the queue's history")
		} else if root, err := p.root(); err != nil || root != seal.Index {
			r.differ(place, "the commits listed from here through position %d are not those that seal %d has: some are missing or changed", seal.Last, seal.Number)
		}
	}
	for _, stream := range slices.Concat(slices.Sorted(maps.Keys(r.units)), slices.Sorted(maps.Keys(r.streams))) {
		place.Stream = stream
		if !proved[stream] {
			r.differ(place, "the bundle does not show what this stream has from here through position %d", seal.Last)
		}
	}
	r.advance()
	for _, sealed := range commitsOf(proofs) {
		for r.line != nil && (r.line.Content != "" || r.line.Position != 0 && r.line.Position < sealed.Position) {
			r.stray()
		}
		r.readCommit(sealed)
	}
}

func (r *bundleReader) readCommit(sealed listed) {
	place, l := placeOf(&entry{position: sealed.Position, stream: sealed.Stream}), r.line
	if l == nil || l.Position != sealed.Position {
		r.differ(place, "this commit is missing from the bundle")
		r.skipContents()
		return
	}
	r.advance()
	if l.Forgotten {
		r.forgotten++
		r.units.leave(sealed.Stream, nil)
		return
	}
	stored := ledger.Commit{ID: l.ID, Position: l.Position, Stream: l.Stream, At: l.At, Records: l.Events}
	commit, err := stored.Decode()
	if err == nil && len(commit.Events) > 0 {
		place.Job = commit.Events[0].Job
	}
	if stored.Hash() != sealed.Hash {
		err = errors.New("this commit has been changed: it is not the one that was sealed")
	}
	if err != nil {
		r.differ(place, "%v", err)
		r.skipContents()
		return
	}
	r.Commits++
	if slices.ContainsFunc(commit.Events, func(e domain.Event) bool { _, ok := e.Fact.(*domain.JobCreated); return ok }) {
		r.Jobs++
	}
	r.units.leave(sealed.Stream, commit.Events)
	lists := map[string][]byte{}
	for _, c := range bundled(commit.Events) {
		place.Job = c.job
		if data := r.readContent(c, place, r.links != nil && isList(c, commit.Events)); data != nil {
			lists[c.SHA256] = data
		}
	}
	if r.links == nil {
		return
	}
	err = r.links.follow(commit, func(list domain.Content) ([]byte, error) {
		if list.In == domain.InEvent {
			return []byte(list.Text), nil
		}
		return lists[list.SHA256], nil
	})
	if err != nil {
		r.differ(place, "%v", err)
	}
}

// readContent checks a content. It returns the bytes if they are to be kept, and are genuine.
func (r *bundleReader) readContent(c content, place Difference, keep bool) (data []byte) {
	if r.line != nil && r.line.Content == c.SHA256 && r.line.Forgotten {
		r.forgotten++
		r.advance()
		return nil
	}
	sum := sha256.New()
	for left := c.Size; left > 0 && r.line != nil && r.line.Content == c.SHA256; r.advance() {
		piece := append(r.line.Base64, r.line.Text...) //nolint:gocritic // the line is done with
		sum.Write(piece)
		if keep {
			data = append(data, piece...)
		}
		left -= int64(len(piece))
	}
	if hex.EncodeToString(sum.Sum(nil)) != c.SHA256 {
		r.differ(place, "the %s is missing or has been changed", c.what)
		return nil
	}
	r.Contents++
	return data
}

func (r *bundleReader) finish(kept *Checkpoint) {
	if r.tree.size != r.head.seals || !r.tree.holds(r.head) {
		r.differ(Difference{Position: r.head.Position}, "the bundle's %d seals are not the %d that its checkpoint signs through this position", r.tree.size, r.head.seals)
	}
	r.judgeCheckpoint(&r.tree, kept)
	switch {
	case r.line == nil:
		r.differ(Difference{}, "the bundle ends after line %d, before its signature", r.number)
	case r.line.Failure != "":
		r.Failure = r.line.Failure
		r.differ(Difference{}, "the export broke off: %s", r.line.Failure)
	default:
		if statement, _ := signedBy(r.line.Signature, r.head.Key); statement != bundleStatement(r.Ledger, r.before) {
			r.differ(Difference{}, "the bundle has been changed since it was signed")
		}
		r.advance()
		if r.line != nil {
			r.differ(Difference{}, "line %d of the bundle stands after its signature", r.number)
		}
	}
	if r.forgotten > 0 {
		r.unproved("What %d commits and contents said that the ledger no longer has. That a purge or a restore took them rests on the exporter's signature.", r.forgotten)
	}
	r.unproved("Anything that happened after position %d, when the bundle was exported.", r.head.Position)
}
