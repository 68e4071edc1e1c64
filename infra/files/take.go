package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/internal/intake"
)

const (
	maxBatchFiles = 200
	maxBatchBytes = 8 << 20 // but a larger file goes alone
	submitTime    = 30 * time.Second
	// maxMisses is after how many rounds a file that is listed but cannot be addressed is passed over.
	maxMisses = 5
)

// errChanged ends a round early, since later files must not overtake the one that changed.
var errChanged = errors.New("a file is not as it was listed")

// taken is a file that has been read, or that has a reason why it cannot be.
type taken struct {
	*sighting
	file   intake.Submission
	reason error
}

func (p *poller) take(ctx context.Context, ready []*sighting) error {
	for len(ready) > 0 && ctx.Err() == nil {
		batch, stop := p.readBatch(ready)
		if len(batch) > 0 {
			if err := p.deliver(ctx, batch); err != nil {
				return err
			}
		}
		if stop != nil {
			return stop
		}
		ready = ready[len(batch):]
	}
	return ctx.Err()
}

// readBatch reads the first files. One that cannot be read is a batch of its own.
func (p *poller) readBatch(ready []*sighting) (batch []taken, _ error) {
	var size int64
	for _, s := range ready[:min(len(ready), maxBatchFiles)] {
		if size += s.Size; size > maxBatchBytes && len(batch) > 0 {
			break
		}
		t, err := p.read(s)
		switch {
		case errors.Is(err, errChanged), errors.Is(err, fs.ErrNotExist):
			if s.misses++; s.misses == maxMisses {
				p.observer.Rejected(fmt.Errorf("%s is listed, but cannot be fetched by that name and size. It stays where it is; rename it", printable(s.Name)))
			}
			return batch, errChanged
		case err != nil:
			return batch, fmt.Errorf("read %s: %w", printable(s.Name), err)
		case t.reason == nil:
			batch = append(batch, t)
		case len(batch) > 0:
			return batch, nil
		default:
			return []taken{t}, nil
		}
	}
	return batch, nil
}

func (p *poller) read(s *sighting) (taken, error) {
	t := taken{sighting: s}
	var data []byte
	var err error
	switch {
	case s.Kind != folder.Regular:
		t.reason = errors.New("it is a link or a special file, and only plain files are read")
		return t, nil
	case s.Size > p.opts.MaxBytes:
		t.reason = fmt.Errorf("it has %d bytes; max_payload is %d", s.Size, p.opts.MaxBytes)
	default:
		if data, err = p.folder.Read(s.path(), s.Size+1); errors.Is(err, fs.ErrPermission) {
			t.reason = fmt.Errorf("it cannot be read: %w", err)
		} else if err != nil {
			return t, err
		}
	}
	now, err := p.folder.Stat(s.path())
	if err != nil {
		return t, err
	}
	if !now.Same(s.Entry) || t.reason == nil && int64(len(data)) != s.Size {
		return t, errChanged
	}
	t.file = p.file(s.Entry, data)
	return t, nil
}

// deliver submits files and puts them away. If they are refused, it goes one by one to find the culprit.
func (p *poller) deliver(ctx context.Context, batch []taken) error {
	if batch[0].reason != nil {
		return p.putAway(batch[0])
	}
	err := p.submit(ctx, batch)
	refusal, refused := errors.AsType[*commands.Error](err)
	// An unknown job type is no fault of a file's.
	refused = refused && refusal.Code != commands.NotFound && refusal.Code != commands.Unavailable
	switch {
	case refused && len(batch) == 1:
		batch[0].reason = refusal
		return p.putAway(batch[0])
	case refused:
		for i := range batch {
			if err := p.deliver(ctx, batch[i:i+1]); err != nil {
				return err
			}
		}
		return nil
	case err != nil:
		return fmt.Errorf("submit %s: %w", batch[0].file.Source, err)
	}
	for _, t := range batch {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.putAway(t); err != nil {
			return err
		}
	}
	p.observer.Active()
	return nil
}

func (p *poller) submit(ctx context.Context, batch []taken) error {
	files, patience := make([]intake.Submission, len(batch)), submitTime
	for i, t := range batch {
		files[i], patience = t.file, patience+time.Duration(t.Size>>20)*time.Second
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := p.to.Submit(ctx, p.request, files)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("no answer came within %v", patience)
	}
	return err
}
