package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/internal/redact"
)

const (
	maxBatchFiles = 200
	maxBatchBytes = 8 << 20 // but a larger file goes alone
	submitTime    = 30 * time.Second
	// maxMisses is after how many rounds a file that is listed but cannot be addressed is passed over.
	maxMisses = 5
)

// These end a round early, since later files must not overtake the one that they are about.
var (
	errChanged = errors.New("a file is not as it was listed")
	errWaiting = errors.New("a file is not known to be whole")
)

// taken is a file that has been read, or that has a reason why it cannot be.
type taken struct {
	*listedFile
	file   intake.Submission
	reason error
	unread bool // file lacks its bytes
}

func (p *poller) take(ctx context.Context, ready []*listedFile) error {
	for len(ready) > 0 && ctx.Err() == nil {
		delivered, err := p.takeBatch(ctx, ready)
		if err != nil {
			return err
		}
		ready = ready[delivered:]
	}
	return ctx.Err()
}

// takeBatch reads and delivers the first files, once the process has memory for them.
func (p *poller) takeBatch(ctx context.Context, ready []*listedFile) (delivered int, _ error) {
	count, size := 0, int64(0)
	for _, s := range ready[:min(len(ready), maxBatchFiles)] {
		if count > 0 && size+s.Size > maxBatchBytes {
			break
		}
		count++
		size += s.Size
	}
	room := p.to.Memory().SourceBody(p.request.Actor, submitTime)
	defer room.Release()
	if err := room.Reserve(ctx, min(size, max(p.opts.MaxBytes, maxBatchBytes))); err != nil { // a file over MaxBytes is not read
		return 0, fmt.Errorf("read %s: %w", printable(ready[0].Name), err)
	}
	batch, stop := p.readBatch(ready[:count])
	if len(batch) > 0 {
		if err := p.deliver(ctx, batch); err != nil {
			return 0, err
		}
	}
	return len(batch), stop
}

// readBatch reads files from the first on. One that cannot be read is a batch of its own.
func (p *poller) readBatch(files []*listedFile) (batch []taken, _ error) {
	for _, s := range files {
		t, err := p.read(s)
		switch {
		case errors.Is(err, errChanged), errors.Is(err, fs.ErrNotExist):
			s.misses++
			return batch, errChanged
		case errors.Is(err, errWaiting):
			return batch, err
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

// read fetches a file and judges whether it is whole.
func (p *poller) read(s *listedFile) (taken, error) {
	if s.Kind != folder.Regular {
		reason := redact.Own(errors.New("it is a link or a special file, and only plain files are read"))
		return taken{listedFile: s, file: p.file(s.Entry, nil), reason: reason, unread: true}, nil
	}
	// Asked before the bytes are read, since a writer may add its last ones and close in between.
	writers := p.folder.Writers(s.path)
	if s.examined {
		if _, err := p.judge(s, writers); err != nil {
			return taken{}, err
		}
	}
	t, err := p.fetch(s)
	if err != nil || t.unread {
		return t, err
	}
	payload := t.file.Payload
	s.examined = true
	s.format = formatOf(payload.ContentType)
	s.ending = endingOf(s.Name, payload.ContentType, payload.Data)
	t.reason, err = p.judge(s, writers)
	return t, err
}

// fetch returns a file's bytes or the reason why it cannot, provided that the file is still as it was listed.
func (p *poller) fetch(s *listedFile) (taken, error) {
	t := taken{listedFile: s}
	var data []byte
	if s.Size > p.opts.MaxBytes {
		t.reason = redact.Own(fmt.Errorf("it has %d bytes; max_payload is %d", s.Size, p.opts.MaxBytes))
	} else {
		var err error
		data, err = p.folder.Read(s.path, s.Size+1)
		if errors.Is(err, fs.ErrPermission) {
			t.reason = redact.Prefix("it cannot be read", err)
		} else if err != nil {
			return t, err
		}
	}
	t.unread = t.reason != nil
	now, err := p.folder.Stat(s.path)
	if err != nil {
		return t, err
	}
	if !now.Same(s.Entry) || !t.unread && int64(len(data)) != s.Size {
		return t, errChanged
	}
	t.file = p.file(s.Entry, data)
	return t, nil
}

// deliver submits files and puts them away. If they are refused, it goes one by one to find the culprit.
func (p *poller) deliver(ctx context.Context, batch []taken) error {
	if batch[0].reason != nil {
		return p.putAway(ctx, batch[0])
	}
	err := p.submit(ctx, batch)
	refusal, refused := errors.AsType[*commands.Error](err)
	// An unknown job type, or one whose new work is held back, is no fault of a file's.
	refused = refused && refusal.Code != commands.NotFound && refusal.Code != commands.Unavailable
	switch {
	case refused && len(batch) == 1:
		batch[0].reason = refusal
		return p.putAway(ctx, batch[0])
	case refused:
		for i := range batch {
			if err := p.deliver(ctx, batch[i:i+1]); err != nil {
				return err
			}
		}
		return nil
	case err != nil:
		return redact.Prefix("submit "+batch[0].file.Source, err)
	}
	for _, t := range batch {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.putAway(ctx, t); err != nil {
			return err
		}
	}
	p.observer.Active()
	return nil
}

func (p *poller) submit(ctx context.Context, batch []taken) error {
	files, timeout := make([]intake.Submission, len(batch)), submitTime
	for i, t := range batch {
		files[i], timeout = t.file, timeout+time.Duration(t.Size>>20)*time.Second
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	_, err := p.to.Submit(ctx, p.request, files)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("no answer came within %v", timeout)
	}
	return err
}
