package files

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/files/internal/folder"
)

// putAway clears a file that has been dealt with out of the folder.
//
// Its sender may have reused the name since it was read. So it first goes to
// movingFolder, where no sender writes, and only goes on if it is the file that
// was read. Whatever stays there, after a crash too, is taken like any other file.
func (p *poller) putAway(t taken) error {
	delete(p.seen, t.path())
	at := path.Join(movingFolder, t.Name)
	err := p.isolate(t, at)
	if err == nil {
		err = p.dropMarker(t)
	}
	switch {
	case err != nil:
	case t.reason != nil:
		err = p.reject(t, at)
	case p.opts.Delete:
		err = p.folder.Remove(at)
	default:
		var to string
		if to, err = p.place(doneFolder, t.Name, ""); err == nil {
			err = p.folder.Rename(at, to)
		}
	}
	if err != nil {
		return fmt.Errorf("put %s away: %w", printable(t.Name), err)
	}
	return nil
}

func (p *poller) isolate(t taken, at string) error {
	if !t.moving {
		if err := p.ensure(movingFolder); err != nil {
			return err
		}
		if occupied, err := p.exists(at); err != nil {
			return err
		} else if occupied {
			return errChanged // another poller's, which the next round takes first
		}
		if err := p.folder.Rename(t.Name, at); err != nil {
			if there, failed := p.exists(t.Name); failed == nil && !there {
				return errChanged
			}
			return err
		}
	}
	if t.Kind != folder.Regular {
		return nil
	}
	now, err := p.folder.Stat(at)
	if err != nil || now.Same(t.Entry) {
		return err
	}
	// A server that renames by copying gives a new time.
	if now.Kind == folder.Regular && now.Size == t.Size {
		if t.reason != nil && t.file.Payload.Data == nil {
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
	if p.opts.Marker == "" {
		return nil
	}
	if next, err := p.exists(t.Name); err != nil || next {
		return err
	}
	if marked, err := p.exists(t.Name + p.opts.Marker); err != nil || !marked {
		return err
	}
	return p.folder.Remove(t.Name + p.opts.Marker)
}

// reject writes the reason first, so that no rejected file is ever without one.
func (p *poller) reject(t taken, at string) error {
	to, err := p.place(rejectedFolder, t.Name, reasonEnding)
	if err == nil {
		err = p.folder.Write(to+reasonEnding, []byte(domain.CleanText(t.reason.Error())+"\n"))
	}
	if err == nil {
		err = p.folder.Rename(at, to)
	}
	if err == nil {
		p.observer.Rejected(fmt.Errorf("%s: %w", printable(to), t.reason))
	}
	return err
}

// place finds a path in a subfolder that is free, with and without an ending.
func (p *poller) place(subfolder, name, ending string) (string, error) {
	if err := p.ensure(subfolder); err != nil {
		return "", err
	}
	to := path.Join(subfolder, name)
	occupied, err := p.exists(to)
	if err == nil && !occupied && ending != "" {
		if occupied = len(name) > maxKeptName; !occupied {
			occupied, err = p.exists(to + ending)
		}
	}
	if occupied {
		to = path.Join(subfolder, unique(name))
	}
	return to, err
}

func (p *poller) ensure(subfolder string) (err error) {
	if !p.made[subfolder] {
		err = p.folder.MakeFolder(subfolder)
		p.made[subfolder] = err == nil
	}
	return err
}

func (p *poller) exists(at string) (bool, error) {
	_, err := p.folder.Stat(at)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}
