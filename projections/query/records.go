package query

import (
	"context"
	"iter"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// records is the only way by which the queries read streams and commits.
type records struct {
	log   ledger.Log
	blobs ledger.Blobs
}

// stream yields a stream's commits in a range, reading so many at a time.
func (r records) stream(ctx context.Context, name string, after, through domain.Position, step int) iter.Seq2[domain.Commit, error] {
	return func(yield func(domain.Commit, error) bool) {
		for after < through {
			page, err := r.log.ReadStream(ctx, name, after, step)
			if err != nil {
				yield(domain.Commit{}, err)
			}
			if err != nil || len(page) == 0 {
				return
			}
			for i := range page {
				if after = page[i].Position; after > through {
					return
				}
				if commit, err := page[i].Decode(); !yield(commit, err) || err != nil {
					return
				}
			}
		}
	}
}

// record is a commit with the payload that lies beside it. One that is gone has position zero.
type record struct {
	domain.Commit
	inline []byte
}

func (r records) load(ctx context.Context, refs []ledger.Ref) ([]record, error) {
	loaded, err := r.log.Load(ctx, refs)
	if err != nil {
		return nil, err
	}
	found := make([]record, len(loaded))
	for i := range loaded {
		if loaded[i].Position == 0 {
			continue
		}
		found[i].inline = loaded[i].Payload
		if found[i].Commit, err = loaded[i].Decode(); err != nil {
			return nil, err
		}
	}
	return found, nil
}
