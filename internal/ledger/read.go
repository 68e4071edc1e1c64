package ledger

import (
	"context"
	"iter"

	"github.com/jobledger/jobledger/domain"
)

const streamPage = 1000

// Stream yields a stream's commits after a position, decoded, up to its present end.
func Stream(ctx context.Context, log Log, stream string, after domain.Position) iter.Seq2[domain.Commit, error] {
	return func(yield func(domain.Commit, error) bool) {
		for {
			page, err := log.ReadStream(ctx, stream, after, streamPage)
			if err != nil {
				yield(domain.Commit{}, err)
			}
			if err != nil || len(page) == 0 {
				return
			}
			for i := range page {
				commit, err := page[i].Decode()
				if !yield(commit, err) || err != nil {
					return
				}
			}
			after = page[len(page)-1].Position
		}
	}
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
		for commit, err := range Stream(ctx, log, stream, v.Through) {
			if err != nil {
				return err
			}
			if commit.Position > head {
				break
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
