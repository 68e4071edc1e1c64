package coldstore

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"runtime"
	"strings"
	"time"

	"github.com/jobledger/jobledger/internal/fileurl"
	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	partPrefix = ".part-"
	// abandoned is how long a part lies untouched before its writer counts as dead.
	abandoned = time.Hour
)

type folder struct{ root string }

func openFolder(u *url.URL, create bool) (ledger.ColdStore, error) {
	root, ok := fileurl.Path(u)
	if !ok {
		return nil, errors.New("a folder's URL has three slashes and a full path, as in file:///srv/cold. Write ? as %3F and # as %23")
	}
	if create {
		_ = os.MkdirAll(root, 0o750) // whoever needs the folder learns that it is missing
	}
	return folder{root}, nil
}

func (f folder) String() string { return f.root }

func (f folder) open() (*os.Root, error) {
	root, err := os.OpenRoot(f.root)
	if err != nil {
		return nil, fmt.Errorf("the storage's folder cannot be used: %w", err)
	}
	return root, nil
}

func (f folder) Put(ctx context.Context, name string, data io.Reader, size int64) error {
	if err := errors.Join(checkName(name), ctx.Err()); err != nil {
		return err
	}
	root, err := f.open()
	if err != nil {
		return err
	}
	defer root.Close()
	if err := put(root, name, data, size); err != nil {
		return fmt.Errorf("write %s to %s: %w", name, f, err)
	}
	return nil
}

func put(root *os.Root, name string, data io.Reader, size int64) error {
	dir := path.Dir(name)
	if err := root.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	sweepParts(root)
	part := partPrefix + rand.Text()
	file, err := root.OpenFile(part, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o640)
	if err != nil {
		return err
	}
	defer func() { _ = root.Remove(part) }() // after a rename there is none
	if _, err = io.CopyN(file, data, size); err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := root.Rename(part, name); err != nil {
		return err
	}
	for ; ; dir = path.Dir(dir) {
		if err := syncFolder(root, dir); err != nil || dir == "." {
			return err
		}
	}
}

// sweepParts removes what killed writers left. If it cannot, they only take up room.
func sweepParts(root *os.Root) {
	parts, _ := fs.Glob(root.FS(), partPrefix+"*")
	for _, part := range parts {
		if info, err := root.Stat(part); err == nil && time.Since(info.ModTime()) > abandoned {
			_ = root.Remove(part)
		}
	}
}

func syncFolder(root *os.Root, name string) error {
	if runtime.GOOS == "windows" { // which cannot, and journals names by itself
		return nil
	}
	dir, err := root.Open(name)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}

func (f folder) Open(_ context.Context, name string, offset, length int64) (io.ReadCloser, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	root, err := f.open()
	if err != nil {
		return nil, err
	}
	defer root.Close()
	file, err := root.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = ledger.ErrNoFile
	}
	if err != nil {
		return nil, fmt.Errorf("read %s from %s: %w", name, f, err)
	}
	if length < 0 {
		length = 1 << 62 // to the end
	}
	return struct {
		io.Reader
		io.Closer
	}{io.NewSectionReader(file, offset, length), file}, nil
}

func (f folder) List(_ context.Context, dir string) (names []string, err error) {
	root, err := f.open()
	if err != nil {
		return nil, err
	}
	defer root.Close()
	entries, err := fs.ReadDir(root.FS(), path.Clean(dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("list %s: %w", f, err)
	}
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), partPrefix) {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	return names, nil
}
