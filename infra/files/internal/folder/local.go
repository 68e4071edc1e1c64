package folder

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/jobledger/jobledger/internal/fileurl"
)

type local string

func localAt(u *url.URL) (Opener, error) {
	root, ok := fileurl.Path(u)
	if !ok {
		return nil, errors.New("a local folder is written with three slashes and its full path, as in file:///srv/inbox")
	}
	return func(context.Context) (Folder, error) { return local(root), nil }, nil
}

func (l local) at(path string) string { return filepath.Join(string(l), filepath.FromSlash(path)) }

func (l local) List(path string, wanted func(string) bool) (entries []Entry, _ error) {
	dir, err := os.Open(l.at(path))
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	for len(entries) <= MaxEntries {
		names, err := dir.Readdirnames(4096)
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			e := Entry{Name: name}
			if wanted(name) {
				if e, err = l.Stat(path + "/" + name); errors.Is(err, fs.ErrNotExist) {
					continue
				} else if err != nil {
					return nil, err
				}
			}
			entries = append(entries, e)
		}
	}
	return nil, errTooMany
}

func (l local) Stat(path string) (Entry, error) {
	info, err := os.Lstat(l.at(path))
	if err != nil {
		return Entry{}, err
	}
	return entryOf(info), nil
}

func (l local) Read(path string, limit int64) ([]byte, error) {
	file, err := os.OpenFile(l.at(path), readFlags, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readUpTo(file, limit)
}

func (l local) Write(path string, data []byte) error {
	file, err := os.OpenFile(l.at(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = flush(file)
	}
	return cmp.Or(err, file.Close())
}

// flush passes over a file system that cannot do it.
func flush(file *os.File) error {
	if err := file.Sync(); !unsupported(err) {
		return err
	}
	return nil
}

func unsupported(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL)
}

// Sync passes over a folder that may be written but not read, and Windows, where RenameNew flushes.
func (l local) Sync() error {
	if runtime.GOOS == "windows" {
		return nil
	}
	dir, err := os.Open(string(l))
	if errors.Is(err, fs.ErrPermission) {
		return nil
	}
	if err != nil {
		return err
	}
	defer dir.Close()
	return flush(dir)
}

// RenameNew takes the safest way that the file system has. NFS has only links, and some mounts of object stores have neither.
func (l local) RenameNew(from, to string) error {
	from, to = l.at(from), l.at(to)
	if err := renameExclusive(from, to); !unsupported(err) {
		return err
	}
	if os.Link(from, to) == nil {
		return os.Remove(from)
	}
	if _, err := os.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return cmp.Or(err, fs.ErrExist)
	}
	return os.Rename(from, to)
}

func (l local) Names() ([]string, error) { return namesIn(l) }

func (l local) Rename(from, to string) error   { return os.Rename(l.at(from), l.at(to)) }
func (l local) Remove(path string) error       { return os.Remove(l.at(path)) }
func (l local) RemoveFolder(path string) error { return os.Remove(l.at(path)) }
func (local) Close()                           {}

// MakeFolder refuses a link, by which a sender could have files put anywhere.
func (l local) MakeFolder(path string) error {
	err := os.Mkdir(l.at(path), 0o777)
	if e, failed := l.Stat(path); failed == nil && e.Kind == Subfolder {
		return nil
	}
	return err
}
