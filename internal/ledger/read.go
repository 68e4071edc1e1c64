package ledger

import (
	"context"
	"errors"
	"iter"
	"math"

	"github.com/jobledger/jobledger/domain"
)

// StreamPage is how many commits suit one read of a stream.
const StreamPage = 1000

// LoadPage is how many commits suit one call of Load. They come with their payloads, so that takes up to 8 MiB for those.
const LoadPage = 250

// Stream yields a stream's commits after a position, decoded, up to its present end.
func Stream(ctx context.Context, log Log, stream string, after domain.Position) iter.Seq2[domain.Commit, error] {
	return Range(ctx, log, stream, after, math.MaxUint64, StreamPage)
}

// Range is Stream through a position, reading step commits at a time. Each loop over it starts from the beginning.
func Range(ctx context.Context, log Log, stream string, after, through domain.Position, step int) iter.Seq2[domain.Commit, error] {
	return func(yield func(domain.Commit, error) bool) {
		for at := after; at < through; {
			page, err := log.ReadStream(ctx, stream, at, step)
			if err != nil {
				yield(domain.Commit{}, err)
			}
			if err != nil || len(page) == 0 {
				return
			}
			for i := range page {
				at = page[i].Position
				if at > through {
					return
				}
				commit, err := page[i].Decode()
				if !yield(commit, err) || err != nil {
					return
				}
			}
		}
	}
}

var errReached = errors.New("the position has been reached")

// FollowThrough is Follow until a batch has reached a position. There is at least one batch.
func FollowThrough(ctx context.Context, log Log, after, through domain.Position, receive func(Batch) error) error {
	err := log.Follow(ctx, Cursor{After: after}, func(batch Batch) error {
		if err := receive(batch); err != nil || batch.Through < through {
			return err
		}
		return errReached
	})
	if errors.Is(err, errReached) {
		return nil
	}
	return err
}

// Decoded is a commit's events, with the payload that lies beside them.
type Decoded struct {
	domain.Commit
	Payload []byte
}

// LoadDecoded is Load with the commits decoded. One that is gone has position zero and no events.
func LoadDecoded(ctx context.Context, log Log, refs []Ref) ([]Decoded, error) {
	loaded, err := log.Load(ctx, refs)
	decoded := make([]Decoded, len(loaded))
	for i := 0; i < len(loaded) && err == nil; i++ {
		if loaded[i].Position != 0 {
			decoded[i].Payload = loaded[i].Payload
			decoded[i].Commit, err = loaded[i].Decode()
		}
	}
	return decoded, err
}

// EachFact visits the facts of type F in a stream after a position. It returns the position of the last commit that it has read.
func EachFact[F domain.Fact](ctx context.Context, log Log, stream string, after domain.Position, visit func(domain.Position, F) error) (domain.Position, error) {
	for commit, err := range Stream(ctx, log, stream, after) {
		if err != nil {
			return after, err
		}
		for _, e := range commit.Events {
			if fact, ok := e.Fact.(F); ok {
				if err := visit(commit.Position, fact); err != nil {
					return after, err
				}
			}
		}
		after = commit.Position
	}
	return after, nil
}

// ClusterView is the cluster's state as of a position.
type ClusterView struct {
	domain.Cluster
	Through domain.Position
}

// Refresh brings the view up to the log's head. The zero view starts from the beginning.
func (v *ClusterView) Refresh(ctx context.Context, log Log) error {
	head, err := log.Head(ctx)
	if err != nil || head == v.Through {
		return err
	}
	if head < v.Through {
		return ErrRewound
	}
	// Nothing is folded until both streams are read, so that a failure leaves the view whole.
	var news []domain.Commit
	for _, stream := range []string{domain.ClusterStream, domain.ControlStream} {
		for commit, err := range Range(ctx, log, stream, v.Through, head, StreamPage) {
			if err != nil {
				return err
			}
			news = append(news, commit)
		}
	}
	for _, commit := range news {
		v.Evolve(commit)
	}
	v.Through = head
	return nil
}

// HoldView is the legal holds as of the last commit that it has folded.
type HoldView struct {
	domain.Holds
	Through domain.Position
}

// Refresh folds the holds that have come since. The zero view starts from the beginning.
func (v *HoldView) Refresh(ctx context.Context, log Log) error {
	if v.Holds == nil {
		v.Holds = domain.Holds{}
	}
	for commit, err := range Stream(ctx, log, domain.HoldStream, v.Through) {
		if err != nil {
			return err
		}
		v.Evolve(commit)
		v.Through = commit.Position
	}
	return nil
}
