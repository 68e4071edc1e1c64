package audit

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/problem"
)

const (
	// BundlePath is where a node serves bundles. The parameter queue names the queue, and related=true adds its related ones.
	BundlePath = "/api/audit/bundle"

	pieceBytes = 256 << 10
)

// Bundle is a queue's history, sealed and ready to be written.
type Bundle struct {
	purges
	state  *state
	key    key
	header line
	links  *links // nil unless it has related queues
	units  units
	out    *bufio.Writer
	sum    hash.Hash
}

// Export seals all that has been acknowledged, for the bundle of a queue.
func (s *Sealer) Export(ctx context.Context, queue string) (*Bundle, error) {
	st, k, err := s.closed(ctx)
	if err != nil {
		return nil, err
	}
	header := line{Bundle: bundleFormat, Queue: queue, Checkpoint: st.head.Text, Handovers: st.chain.handovers}
	return &Bundle{purges: purges{Source: s.Source, keys: st.chain, began: st.head.began}, state: st, key: k, header: header, units: units{}}, nil
}

// AddRelated makes the bundle hold the queues in which its flows have a job too, and name those that other objects share.
// Find them after Export, so that they cover all that it has sealed.
func (b *Bundle) AddRelated(queues, leftOut []string) {
	b.header.Bundle, b.header.Related, b.header.LeftOut = relatedFormat, queues, leftOut
	b.links = newLinks(b.header.queues())
}

// Write streams the bundle. It reads every seal, and signs only what agrees with them.
// If it fails, it ends what it has written with a line that states the cause.
func (b *Bundle) Write(ctx context.Context, w io.Writer) error {
	b.sum = sha256.New()
	b.out = bufio.NewWriterSize(w, 64<<10)
	err := b.put(&b.header)
	for number := int64(0); err == nil && number < b.state.tree.size; number++ {
		err = b.putSeal(ctx, number)
	}
	if err == nil && b.links != nil {
		if absent := b.links.unnamed(b.header.LeftOut); len(absent) > 0 {
			err = b.put(&line{Absent: absent})
		}
	}
	var signature string
	if err == nil {
		signature, err = sign(bundleStatement(b.Ledger, tlog.Hash(b.sum.Sum(nil))), b.key)
	}
	if err == nil {
		err = b.put(&line{Signature: signature})
	}
	if err != nil {
		cause := problem.Cause(err)
		if _, refused := errors.AsType[Refusal](err); refused || isColdFault(err) || errors.Is(err, history.ErrUnreadable) {
			cause = err.Error()
		}
		_ = b.put(&line{Failure: cause}) // the reader may be gone
	}
	return cmp.Or(err, b.out.Flush())
}

func (b *Bundle) put(l *line) error {
	events := l.Events
	l.Events = nil
	text, err := json.Marshal(l, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	if events != nil { // byte for byte, which an encoder does not promise
		text = fmt.Appendf(text[:len(text)-1], `,"events":%s}`, []byte(events))
	}
	text = append(text, '\n')
	b.sum.Write(text)
	_, err = b.out.Write(text)
	return err
}

func (b *Bundle) putSeal(ctx context.Context, number int64) error {
	entries, x, _, err := b.state.entries(ctx, b.store(), number)
	if err != nil {
		return err
	}
	var proofs []proof
	for i, queue := range b.header.queues() {
		proofs = append(proofs, x.prove(domain.QueueStream(queue)))
		b.units.join(&proofs[i])
	}
	for _, unit := range slices.Sorted(maps.Keys(b.units)) {
		proofs = append(proofs, x.prove(unit))
	}
	if err := b.put(&line{Seal: new(summarize(number, entries, x)), Proofs: proofs}); err != nil {
		return err
	}
	for some := range slices.Chunk(commitsOf(proofs), loadStep) {
		refs := make([]ledger.Ref, len(some))
		for i, c := range some {
			refs[i] = ledger.Ref{Stream: c.Stream, Position: c.Position}
		}
		loaded, err := b.History.Load(ctx, refs)
		for i := 0; err == nil && i < len(some); i++ {
			err = b.putCommit(ctx, some[i], &loaded[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func notAsSealed(c listed, what string) error {
	return refuse("the history is not as it was sealed: at position %d of stream %q, %s. 'jobledger audit verify' says more", c.Position, c.Stream, what)
}

func (b *Bundle) putCommit(ctx context.Context, sealed listed, c *ledger.Loaded) error {
	if c.Position == 0 {
		return b.putForgotten(ctx, sealed)
	}
	if c.Hash() != sealed.Hash {
		return notAsSealed(sealed, "the commit has been changed")
	}
	commit, err := c.Decode()
	if err != nil {
		return Refusal{err}
	}
	b.units.leave(c.Stream, commit.Events)
	if err := b.put(&line{Position: c.Position, Stream: c.Stream, At: c.At.UTC(), ID: c.ID, Events: c.Records}); err != nil {
		return err
	}
	for _, content := range bundled(commit.Events) {
		if err := b.putContent(ctx, content, c.Payload); ledger.IsLost(err) {
			return notAsSealed(sealed, fmt.Sprintf("the %s of job %s has been changed or removed", content.what, content.job))
		} else if err != nil {
			return err
		}
	}
	if b.links == nil {
		return nil
	}
	return b.links.follow(commit, func(list domain.Content) ([]byte, error) {
		data, err := ledger.ReadContent(ctx, b.History.Blobs(), list, nil)
		if errors.Is(err, ledger.ErrNoContent) {
			return nil, nil // its job is forgotten, as putContent has checked
		}
		return data, err
	})
}

// bundled leaves out packets, which hold the messages of other queues too.
func bundled(events []domain.Event) []content {
	return slices.DeleteFunc(contentsOf(events), func(c content) bool { return c.what == packet })
}

func (b *Bundle) putForgotten(ctx context.Context, sealed listed) error {
	_, excused := b.state.head.window(sealed.Position)
	rows, err := b.History.Catalogued(ctx, []domain.Position{sealed.Position})
	if row := rows[sealed.Position]; err == nil && !excused && row != nil && row.Place == history.Forgotten && row.Stream == sealed.Stream {
		excused, err = b.forgotCommit(ctx, row)
	}
	if err != nil {
		return err
	}
	if !excused {
		return notAsSealed(sealed, "the commit has been removed")
	}
	b.units.leave(sealed.Stream, nil)
	return b.put(&line{Position: sealed.Position, Stream: sealed.Stream, Forgotten: true})
}

func (b *Bundle) putContent(ctx context.Context, c content, inline []byte) error {
	reader, err := ledger.OpenContent(ctx, b.History.Blobs(), c.Content, inline)
	if errors.Is(err, ledger.ErrNoContent) {
		if forgotten, err := b.forgotJob(ctx, c.job); err != nil {
			return err
		} else if forgotten {
			return b.put(&line{Content: c.SHA256, Forgotten: true})
		}
	}
	if err != nil {
		return err
	}
	piece := make([]byte, min(c.Size, pieceBytes))
	for left := c.Size; left > 0; left -= int64(len(piece)) {
		piece = piece[:min(left, pieceBytes)]
		if _, err := io.ReadFull(reader, piece); err != nil {
			return err
		}
		l := line{Content: c.SHA256, Base64: piece}
		if utf8.Valid(piece) {
			l.Text, l.Base64 = string(piece), nil
		}
		if err := b.put(&l); err != nil {
			return err
		}
	}
	_, err = io.Copy(io.Discard, reader) // its end checks the whole
	return err
}
