package files

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"syscall"

	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors/file"
)

// How many files a Destination writes at once. On a server each takes a connection.
const (
	serverWriters = 4
	localWriters  = 16
)

// DestinationOptions says where to write. Its fields mean what those of [Options] do.
type DestinationOptions struct {
	URL                                               string
	Password, PrivateKey, HostKey, KnownHosts, CACert string
}

// Destination is the folder of a file processor.
//
// Each attempt writes a temporary file of its own, and renames it once it is whole. So an
// attempt that was frozen, and wakes beside its successor, cannot touch the other's bytes.
type Destination struct {
	shown string // the URL without its secrets
	pool  *pool
}

// NewDestination checks the options, and connects to nothing. No error shows the URL.
func NewDestination(opts DestinationOptions) (*Destination, error) {
	open, local, err := folderAt(opts.URL, folder.Access{
		Password: opts.Password, PrivateKey: opts.PrivateKey, HostKey: opts.HostKey, KnownHosts: opts.KnownHosts, CACert: opts.CACert,
	})
	if err != nil {
		return nil, err
	}
	writers := serverWriters
	if local {
		writers = localWriters
	}
	return &Destination{shown: channels.Shown(opts.URL), pool: newPool(open, writers)}, nil
}

// Put implements [file.Folder].
func (d *Destination) Put(ctx context.Context, delivery file.Delivery) (bool, error) {
	var existed bool
	err := d.pool.use(ctx, delivery.Name, func(f folder.Folder) (err error) {
		existed, err = put(ctx, f, delivery)
		return err
	})
	if err != nil {
		return false, redact.Prefix("write to "+d.shown, err)
	}
	return existed, nil
}

func put(ctx context.Context, f folder.Folder, d file.Delivery) (existed bool, err error) {
	if d.Repeated {
		clearLeftovers(f, d)
	}
	existed, err = holds(f, d)
	if err == nil && !existed {
		existed, err = create(ctx, f, d)
	}
	if err != nil {
		return false, err
	}
	// Also for a file that was there: its writer may have died before this step.
	if err := f.Sync(); err != nil {
		return false, step("flush the folder", err)
	}
	return existed, nil
}

const temporaryEnding = ".tmp"

func temporaryPrefix(d file.Delivery) string { return ".jobledger-" + d.Job.String() + "-" }

// clearLeftovers removes the temporary files and the lock of the job's earlier attempts. No reader takes those, so a failure is no reason not to deliver.
func clearLeftovers(f folder.Folder, d file.Delivery) {
	names, _ := f.Names()
	prefix := temporaryPrefix(d)
	for _, name := range names {
		if name == folder.LockOf(d.Name) {
			_ = f.RemoveFolder(name)
		}
		rest, ours := strings.CutPrefix(name, prefix)
		if !ours {
			continue
		}
		if fence, err := strconv.ParseUint(strings.TrimSuffix(rest, temporaryEnding), 10, 64); err == nil && fence <= d.Fence {
			_ = f.Remove(name)
		}
	}
}

// holds reports whether the folder has this very file. Anything else under its name is an error.
func holds(f folder.Folder, d file.Delivery) (bool, error) {
	found, err := f.Stat(d.Name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case err != nil:
		return false, marked(file.ErrRefused, step("look for the file", err))
	case found.Kind != folder.Regular || found.Size != int64(len(d.Data)):
		return false, errTaken
	case found.Size == 0: // some FTPS servers cannot send an empty file
		return true, nil
	}
	data, err := f.Read(d.Name, found.Size+1)
	switch {
	case errors.Is(err, fs.ErrPermission), errors.Is(err, fs.ErrNotExist):
		return false, marked(file.ErrRejected, step("a file has this name, and cannot be read to compare it", err))
	case err != nil:
		return false, step("read the file that has this name", err)
	case !bytes.Equal(data, d.Data):
		return false, errTaken
	}
	return true, nil
}

var errTaken = marked(file.ErrTaken, redact.Own(errors.New(
	"a file with other contents has this name, and is never replaced. Move it away and restart the job, or put {id} into the name")))

// create writes the file and gives it its name. Existed says that another writer was faster, with the same bytes.
func create(ctx context.Context, f folder.Folder, d file.Delivery) (existed bool, err error) {
	temporary := fmt.Sprint(temporaryPrefix(d), d.Fence, temporaryEnding)
	defer func() {
		if err != nil || existed {
			_ = f.Remove(temporary) // if the connection is gone, the next attempt does it
		}
	}()
	if err := write(f, temporary, d.Data); err != nil {
		return false, err
	}
	// The upload took time, and a file system without an exclusive rename would replace a file that has come meanwhile.
	if there, err := holds(f, d); there || err != nil {
		return there, err
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	refusal := f.RenameNew(temporary, d.Name)
	if refusal == nil {
		return false, nil
	}
	if there, err := holds(f, d); there || errors.Is(err, file.ErrTaken) {
		return there, err
	}
	return false, marked(file.ErrRefused, step("give the file its name", refusal))
}

// write also checks the size. That shows an upload which was cut short, and that the server would tell of a file in the way.
func write(f folder.Folder, name string, data []byte) error {
	err := f.Write(name, data)
	if errors.Is(err, syscall.EFBIG) {
		return marked(file.ErrRejected, step("write the temporary file", err))
	}
	if err != nil {
		return step("write the temporary file", err)
	}
	written, err := f.Stat(name)
	if err != nil {
		return step("ask for the size of the temporary file", err)
	}
	if written.Size != int64(len(data)) {
		return redact.Own(fmt.Errorf("%d bytes were sent, and the temporary file has %d", len(data), written.Size))
	}
	return nil
}

// step says what was being done. SFTP's two common errors have no type by which a summary would know them.
func step(doing string, err error) error {
	for _, known := range []error{fs.ErrNotExist, fs.ErrPermission} {
		if errors.Is(err, known) && redact.Summary(err) == "" {
			err = redact.WithSummary(err, known.Error())
		}
	}
	return redact.Prefix(doing, err)
}

// markedError is an error of one of package file's kinds, with its own text.
type markedError struct{ err, kind error }

func marked(kind, err error) error { return markedError{err, kind} }

func (m markedError) Error() string   { return m.err.Error() }
func (m markedError) Unwrap() []error { return []error{m.err, m.kind} }
