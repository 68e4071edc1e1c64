package postgres

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/internal/ledger"
)

// PutAll stores as many blobs by one statement and one commit as fit into a piece together. Larger ones are streamed.
func (b blobs) PutAll(ctx context.Context, all []ledger.Blob) error {
	for rest := distinct(all); len(rest) > 0; {
		var err error
		n := withinAPiece(rest)
		if n > 0 {
			err = b.putTogether(ctx, rest[:n])
		} else {
			err = b.Put(ctx, rest[0].SHA256, bytes.NewReader(rest[0].Data), rest[0].Holders)
		}
		if err != nil {
			return err
		}
		rest = rest[max(n, 1):]
	}
	return nil
}

// distinct returns each blob once, with all its holders. They come in the order in which Release locks them too.
func distinct(all []ledger.Blob) (merged []ledger.Blob) {
	sorted := slices.SortedFunc(slices.Values(all), func(a, b ledger.Blob) int { return strings.Compare(a.SHA256, b.SHA256) })
	for _, blob := range sorted {
		if len(merged) == 0 || merged[len(merged)-1].SHA256 != blob.SHA256 {
			merged = append(merged, ledger.Blob{SHA256: blob.SHA256, Data: blob.Data})
		}
		last := &merged[len(merged)-1]
		last.Holders = append(last.Holders, blob.Holders...)
	}
	return merged
}

// withinAPiece is how many of the first blobs have no more bytes together than one piece may.
func withinAPiece(all []ledger.Blob) int {
	size := 0
	for n, blob := range all {
		size += len(blob.Data)
		if size > pieceBytes {
			return n
		}
	}
	return len(all)
}

func (b blobs) putTogether(ctx context.Context, group []ledger.Blob) error {
	era := b.db.era()
	err := b.callPutBlobs(ctx, group)
	for _, blob := range group {
		if err == nil && len(blob.Holders) > 0 {
			err = b.db.wrote(era, sideWrite{Blob: blob.SHA256, Holder: blob.Holders[0]})
		}
	}
	if err != nil {
		return fmt.Errorf("store a blob: %w", err)
	}
	return nil
}

// callPutBlobs compresses only once it has a connection, so the pool's size bounds the memory for frames.
func (b blobs) callPutBlobs(ctx context.Context, group []ledger.Blob) error {
	conn, err := b.db.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	hashes := make([]string, len(group))
	stored := make([][]byte, len(group))
	compressed := make([]bool, len(group))
	var holders []uuid.UUID
	var held []int32
	for i, blob := range group {
		hashes[i] = blob.SHA256
		stored[i], compressed[i] = compress(blob.Data)
		for _, holder := range blob.Holders {
			holders = append(holders, holder)
			held = append(held, int32(i+1))
		}
	}
	_, err = conn.Exec(ctx, `CALL jobledger.put_blobs($1, $2, $3, $4, $5)`, hashes, stored, compressed, holders, held)
	return err
}
