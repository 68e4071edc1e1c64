package history

import (
	"bytes"
	"cmp"
	"container/list"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// cacheBytes bounds the decoded blocks that are kept. Files of one run overlap
// in positions, so a walk reads from many of them in turns.
const cacheBytes = 24 << 20

var errChanged = errors.New("the commit is not as it was stored")

// span is a part of a file: one block of commits, or all blocks of a blob.
type span struct{ start, length int64 }

type blockKey struct {
	file string
	span
}

type cachedBlock struct {
	key     blockKey
	commits []ledger.Loaded
	size    int
}

// blockCache drops the blocks that were used longest ago.
type blockCache struct {
	mu     sync.Mutex
	blocks map[blockKey]*list.Element
	order  list.List
	size   int
}

func (c *blockCache) get(key blockKey) []ledger.Loaded {
	c.mu.Lock()
	defer c.mu.Unlock()
	element := c.blocks[key]
	if element == nil {
		return nil
	}
	c.order.MoveToFront(element)
	return element.Value.(cachedBlock).commits
}

func (c *blockCache) add(key blockKey, commits []ledger.Loaded) {
	const overhead = 200 // of one commit
	block := cachedBlock{key: key, commits: commits}
	for i := range commits {
		block.size += overhead + len(commits[i].Records) + len(commits[i].Payload)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.blocks == nil {
		c.blocks = map[blockKey]*list.Element{}
	}
	if c.blocks[key] == nil {
		c.blocks[key], c.size = c.order.PushFront(block), c.size+block.size
	}
	for c.size > cacheBytes {
		oldest := c.order.Remove(c.order.Back()).(cachedBlock)
		c.size -= oldest.size
		delete(c.blocks, oldest.key)
	}
}

// read finds the commits of the entries that are not nil, reading each block once, until found says to stop.
func (h *History) read(ctx context.Context, wanted []*Entry, found func(i int, commit *ledger.Loaded) bool) error {
	var order []int
	for i, e := range wanted {
		if e != nil {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(wanted[a].Event, wanted[b].Event), cmp.Compare(wanted[a].Position, wanted[b].Position))
	})
	var key blockKey
	var block []ledger.Loaded
	for _, i := range order {
		e := wanted[i]
		if next := (blockKey{e.File, e.at}); next != key {
			var err error
			if block, err = h.block(ctx, next); err != nil {
				return e.unreadable(err)
			}
			key = next
		}
		n, ok := slices.BinarySearchFunc(block, e.Position, func(c ledger.Loaded, p domain.Position) int { return cmp.Compare(c.Position, p) })
		if !ok || !e.Is(&block[n].Commit) {
			return e.unreadable(damaged(e.File, errChanged))
		}
		if !found(i, &block[n]) {
			break
		}
	}
	return nil
}

// unreadable names the stream if the reader knows it. One that walks the whole log does not.
func (e *Entry) unreadable(cause error) error {
	if e.Stream == "" {
		return fmt.Errorf("the commit at position %d %w: %w", e.Position, ErrUnreadable, cause)
	}
	return fmt.Errorf("the commit at position %d of stream %q %w: %w", e.Position, e.Stream, ErrUnreadable, cause)
}

func (h *History) block(ctx context.Context, key blockKey) ([]ledger.Loaded, error) {
	if commits := h.cache.get(key); commits != nil {
		return commits, nil
	}
	var commits []ledger.Loaded
	_, err := h.readBlock(ctx, key.file, key.span, func(l *line) error {
		commits = append(commits, l.commit())
		return nil
	})
	if err != nil {
		return nil, err
	}
	h.cache.add(key, commits)
	return commits, nil
}

// readBlock reads the first block of a span, and returns its length.
func (h *History) readBlock(ctx context.Context, file string, at span, each func(*line) error) (int64, error) {
	body, err := h.open(ctx, file, span{at.start, min(at.length, maxBlockBytes)})
	if err != nil {
		return 0, err
	}
	defer body.Close()
	s := newScanner(file, body)
	defer s.release()
	block, err := s.next(each)
	if errors.Is(err, io.EOF) {
		err = damaged(file, io.ErrUnexpectedEOF)
	}
	return block.length, err
}

func (h *History) open(ctx context.Context, file string, at span) (io.ReadCloser, error) {
	if h.store == nil {
		return nil, ErrNoStore
	}
	body, err := h.store.Open(ctx, file, at.start, at.length)
	if errors.Is(err, ledger.ErrNoFile) {
		err = fmt.Errorf("%w. Every node must see the same cold storage", err)
	}
	return body, err
}

func (h *History) openBlob(ctx context.Context, sha256 string) (io.Reader, error) {
	r := &coldBlob{}
	var file string
	err := h.pool.QueryRow(ctx, `
		SELECT f.name, b.start, b.length FROM jobledger.cold_blobs b JOIN jobledger.cold_files f ON f.position = b.event
		WHERE b.sha256 = $1 ORDER BY b.event DESC LIMIT 1`, sha256).Scan(&file, &r.rest.start, &r.rest.length)
	if errors.Is(err, pgx.ErrNoRows) {
		err = ledger.ErrNoContent
	}
	if err != nil {
		return nil, fmt.Errorf("read the blob %s: %w", sha256, err)
	}
	r.block = func(at span, each func(*line) error) (length int64, err error) {
		if length, err = h.readBlock(ctx, file, at, each); err != nil {
			err = fmt.Errorf("the blob %s %w: %w", sha256, ErrUnreadable, err)
		}
		return length, err
	}
	if err := r.fill(); err != nil { // so that a missing file shows before anybody has begun to answer
		return nil, err
	}
	return r, nil
}

// coldBlob holds nothing open between blocks, since nobody closes it.
type coldBlob struct {
	block  func(span, func(*line) error) (int64, error)
	rest   span
	unread bytes.Buffer
}

func (r *coldBlob) fill() error {
	length, err := r.block(r.rest, func(l *line) error {
		r.unread.Write(l.bytes())
		return nil
	})
	if err != nil {
		r.unread.Reset()
		return err
	}
	r.rest = span{r.rest.start + length, r.rest.length - length}
	return nil
}

func (r *coldBlob) Read(p []byte) (int, error) {
	for r.unread.Len() == 0 && r.rest.length > 0 {
		if err := r.fill(); err != nil {
			return 0, err
		}
	}
	return r.unread.Read(p)
}
