package projections

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// readAhead is how many commits are loaded at once: 8 MiB of payloads at most.
const readAhead = 256

// payloads loads a batch's payloads.
type payloads struct {
	log    ledger.Log
	blobs  ledger.Blobs
	loaded map[ledger.Ref]ledger.Loaded
}

func (p *payloads) read(ctx context.Context, commit domain.Commit, batch []domain.Commit) ([]byte, error) {
	ref := ledger.Ref{Stream: commit.Stream, Position: commit.Position}
	if _, ok := p.loaded[ref]; !ok {
		if err := p.load(ctx, ref, batch); err != nil {
			return nil, err
		}
	}
	loaded := p.loaded[ref]
	if loaded.Position == 0 {
		return nil, fmt.Errorf("the payload at position %d of stream %q: %w", ref.Position, ref.Stream, ledger.ErrNoContent)
	}
	decoded, err := loaded.Decode()
	if err != nil {
		return nil, err
	}
	content, ok := ledger.PayloadOf(decoded)
	if !ok {
		return nil, fmt.Errorf("the commit at position %d has no JobCreated or JobEdited, and so no payload", ref.Position)
	}
	return ledger.ReadContent(ctx, p.blobs, content, loaded.Payload)
}

// load fetches a commit and, if it is one of the batch, the next ones that have payloads.
func (p *payloads) load(ctx context.Context, ref ledger.Ref, batch []domain.Commit) error {
	refs := []ledger.Ref{ref}
	for i := 0; i < len(batch) && len(refs) < readAhead && ref.Position >= batch[0].Position; i++ {
		if batch[i].Position <= ref.Position {
			continue
		}
		if _, ok := ledger.PayloadOf(batch[i]); ok {
			refs = append(refs, ledger.Ref{Stream: batch[i].Stream, Position: batch[i].Position})
		}
	}
	loaded, err := p.log.Load(ctx, refs)
	if err != nil {
		return err
	}
	p.loaded = make(map[ledger.Ref]ledger.Loaded, len(refs))
	for i := range refs {
		p.loaded[refs[i]] = loaded[i]
	}
	return nil
}
