package app

import (
	"context"
	"errors"
	"io"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// explained lets callers read the errors that only an operator can end. They would otherwise be told that the database is away.
func explained[T any](value T, err error) (T, error) {
	if errors.Is(err, ledger.ErrRewound) || errors.Is(err, errUnchecked) || errors.Is(err, ledger.ErrRejected) || errors.Is(err, history.ErrUnreadable) {
		err = &commands.Error{Code: commands.Unavailable, Err: err}
	}
	return value, err
}

type explainedLog struct{ ledger.Log }

func (l explainedLog) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	return explained(l.Log.Append(ctx, entries))
}

func (l explainedLog) ReadStream(ctx context.Context, stream string, after domain.Position, limit int) ([]ledger.Commit, error) {
	return explained(l.Log.ReadStream(ctx, stream, after, limit))
}

func (l explainedLog) Load(ctx context.Context, refs []ledger.Ref) ([]ledger.Loaded, error) {
	return explained(l.Log.Load(ctx, refs))
}

type explainedBlobs struct{ ledger.Blobs }

func (b explainedBlobs) Open(ctx context.Context, sha256 string) (io.Reader, error) {
	return explained(b.Blobs.Open(ctx, sha256))
}
