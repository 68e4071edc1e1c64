package files

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/internal/redact"
)

// putAway clears a file that has been dealt with out of the folder.
//
// Its sender may have reused the name since it was read. So it first goes to a
// path where no sender writes, and only goes on if it is the file that was read.
// Whatever stays there, after a crash too, is taken like any other file.
func (p *poller) putAway(ctx context.Context, t taken) error {
	if err := p.move(ctx, t); err != nil {
		return redact.Prefix("put "+printable(t.Name)+" away", err)
	}
	return nil
}

func (p *poller) move(ctx context.Context, t taken) error {
	destination := doneFolder
	if t.reason != nil {
		destination = rejectedFolder
	} else if p.opts.Delete {
		destination = ""
	}
	if destination != "" {
		if err := p.ensure(destination); err != nil {
			return err
		}
	}
	delete(p.seen, t.path)
	at := p.wayOut(t)
	if err := p.isolate(t, at); err != nil {
		return err
	}
	if err := p.dropMarker(t); err != nil {
		return err
	}
	switch {
	case t.reason != nil:
		return p.reject(ctx, t, at)
	case p.opts.Delete:
		return p.folder.Remove(at)
	}
	to, err := p.place(doneFolder, t.Name, "")
	if err != nil {
		return err
	}
	return p.folder.Rename(at, to)
}

// wayOut returns the path at which a file is checked. For an account that may not make folders, it is a name with a prefix.
func (p *poller) wayOut(t taken) string {
	switch {
	case t.moving():
		return t.path
	case p.ensure(movingFolder) != nil:
		return movingPrefix + t.Name
	}
	return path.Join(movingFolder, t.Name)
}

func (p *poller) isolate(t taken, at string) error {
	if !t.moving() {
		if occupied, err := p.exists(at); err != nil {
			return err
		} else if occupied {
			return errChanged // another poller's, which the next round takes first
		}
		if err := p.folder.Rename(t.Name, at); err != nil {
			if there, failed := p.exists(t.Name); failed == nil && !there {
				return errChanged
			}
			return redact.Prefix("rename it, as a source must before it moves or deletes a file", err)
		}
	}
	if t.Kind != folder.Regular {
		return nil
	}
	now, err := p.folder.Stat(at)
	if err != nil || now.Same(t.Entry) {
		return err
	}
	// A server that renames by copying sets a new time.
	if now.Kind == folder.Regular && now.Size == t.Size {
		if t.unread {
			return nil
		}
		if data, err := p.folder.Read(at, t.Size+1); err != nil || bytes.Equal(data, t.file.Payload.Data) {
			return err
		}
	}
	if err := p.dropMarker(t); err != nil {
		return err
	}
	return errChanged
}

// dropMarker spares a marker that has come with the next file of that name.
func (p *poller) dropMarker(t taken) error {
	if t.marker == "" {
		return nil
	}
	if next, err := p.exists(t.Name); err != nil || next {
		return err
	}
	if marked, err := p.exists(t.marker); err != nil || !marked {
		return err
	}
	return p.folder.Remove(t.marker)
}

// reject moves the file last, so that none in rejectedFolder lacks its reason or its entry among the refused messages.
func (p *poller) reject(ctx context.Context, t taken, at string) error {
	to, err := p.place(rejectedFolder, t.Name, reasonEnding)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, submitTime+time.Duration(len(t.file.Payload.Data)>>20)*time.Second)
	defer cancel()
	original := strings.TrimSuffix(channels.Shown(p.opts.URL), "/") + "/" + printable(to)
	err = p.to.Reject(ctx, p.request, "file", intake.Rejection{Submission: t.file, Reason: t.reason, Original: original, Unread: t.unread})
	if err != nil {
		return err
	}
	if err := p.folder.Write(to+reasonEnding, []byte(domain.CleanText(t.reason.Error())+"\n")); err != nil {
		return err
	}
	if err := p.folder.Rename(at, to); err != nil {
		return err
	}
	p.observer.Rejected(redact.Prefix(printable(to), t.reason))
	return nil
}

// place finds a path in a subfolder that is free, with and without an ending.
func (p *poller) place(subfolder, name, ending string) (string, error) {
	to := path.Join(subfolder, name)
	occupied, err := p.exists(to)
	if err == nil && !occupied && ending != "" {
		occupied = len(name) > maxKeptName
		if !occupied {
			occupied, err = p.exists(to + ending)
		}
	}
	if occupied {
		to = path.Join(subfolder, unique(name))
	}
	return to, err
}

// ensure makes a subfolder unless it is there. It asks once in a round.
func (p *poller) ensure(subfolder string) error {
	err, tried := p.made[subfolder]
	if tried {
		return err
	}
	if err = p.folder.MakeFolder(subfolder); err != nil {
		err = redact.Prefix("the folder "+subfolder+" cannot be made. Make it, or let the source make folders", err)
	}
	p.made[subfolder] = err
	return err
}

func (p *poller) exists(at string) (bool, error) {
	_, err := p.folder.Stat(at)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}
