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
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}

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
