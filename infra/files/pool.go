package files

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/internal/attempt"
)

// connectionLife is for how long a connection gets new work. So none idles for long, or keeps to a folder that has been replaced.
const connectionLife = time.Minute

// pool lends a bounded number of connections to one folder. It needs no closing, since idle ones expire.
type pool struct {
	open folder.Opener
	size int

	mu    sync.Mutex
	idle  []*connection
	busy  map[string]bool // the names that are being written, one for each connection in use
	freed chan struct{}   // closed and replaced when a name leaves busy
}

type connection struct {
	folder.Folder
	cut     context.CancelFunc
	expires time.Time
	expiry  *time.Timer // while it is idle
}

func (c *connection) close() {
	c.Close()
	c.cut()
}

func newPool(open folder.Opener, size int) *pool {
	return &pool{open: open, size: size, busy: map[string]bool{}, freed: make(chan struct{})}
}

// use runs work on a connection, and never two for one name at a time. It returns when ctx ends, even if a
// network mount holds work up in a system call. That goroutine keeps its place in the pool until it ends.
func (p *pool) use(ctx context.Context, name string, work func(folder.Folder) error) error {
	name = strings.ToLower(name) // as some file systems see it
	if err := p.acquire(ctx, name); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() {
		defer p.release(name)
		done <- p.run(ctx, work)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// acquire waits for a place, which does not count towards the job's timeout.
func (p *pool) acquire(ctx context.Context, name string) error {
	defer attempt.PauseTimeout(ctx)()
	for ctx.Err() == nil {
		p.mu.Lock()
		if len(p.busy) < p.size && !p.busy[name] {
			p.busy[name] = true
			p.mu.Unlock()
			return nil
		}
		freed := p.freed
		p.mu.Unlock()
		select {
		case <-freed:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (p *pool) release(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.busy, name)
	close(p.freed)
	p.freed = make(chan struct{})
}

func (p *pool) run(ctx context.Context, work func(folder.Folder) error) error {
	c, err := p.connect(ctx)
	if err != nil {
		return step("no connection", err)
	}
	unwatch := context.AfterFunc(ctx, c.cut)
	err = work(c)
	if intact := unwatch(); intact && err == nil {
		p.keep(c)
	} else {
		c.close()
	}
	return err
}

// connect returns an idle connection that still answers, or else a new one.
func (p *pool) connect(ctx context.Context) (*connection, error) {
	if c := p.takeIdle(); c != nil {
		unwatch := context.AfterFunc(ctx, c.cut)
		_, err := c.Stat(".jobledger")
		if intact := unwatch(); intact && (err == nil || errors.Is(err, fs.ErrNotExist)) {
			return c, nil
		}
		c.close()
	}
	life, cut := context.WithCancel(context.Background())
	defer context.AfterFunc(ctx, cut)()
	f, err := p.open(life)
	if err != nil {
		cut()
		return nil, err
	}
	return &connection{Folder: f, cut: cut, expires: time.Now().Add(connectionLife)}, nil
}

// takeIdle returns the connection that was used last, so that light traffic needs only one.
func (p *pool) takeIdle() *connection {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	c := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	c.expiry.Stop()
	return c
}

func (p *pool) keep(c *connection) {
	left := time.Until(c.expires)
	if left <= 0 {
		c.close()
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, c)
	c.expiry = time.AfterFunc(left, func() { p.expire(c) })
}

func (p *pool) expire(c *connection) {
	p.mu.Lock()
	at := slices.Index(p.idle, c)
	if at >= 0 {
		p.idle = slices.Delete(p.idle, at, at+1)
	}
	p.mu.Unlock()
	if at >= 0 {
		c.close()
	}
}
