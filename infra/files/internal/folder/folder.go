// Package folder is one view of a folder, whether it is local or on a server.
//
// Paths are relative to the folder and use slashes. A missing file is
// fs.ErrNotExist, and one that may not be read is fs.ErrPermission.
package folder

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/jobledger/jobledger/internal/redact"
)

// MaxEntries bounds a listing. All of it is needed to know which file is the oldest.
const MaxEntries = 500_000

var errTooMany = redact.Own(fmt.Errorf("the folder has more than %d entries. Move some elsewhere for now", MaxEntries))

// Kind is what an entry is.
type Kind uint8

// The kinds of entry.
const (
	Regular Kind = iota
	Subfolder
	Other // such as a symbolic link
)

// Entry is one name in a folder.
type Entry struct {
	Name     string
	Kind     Kind
	Size     int64
	Modified time.Time
}

// Same reports whether two looks at a file show no change.
func (e Entry) Same(other Entry) bool {
	return e.Kind == other.Kind && e.Size == other.Size && e.Modified.Equal(other.Modified)
}

// Folder is an open folder, for one goroutine.
type Folder interface {
	// List returns every entry, but may spare itself the size and time of those that are not wanted.
	List(path string, wanted func(name string) bool) ([]Entry, error)
	// Stat follows no link.
	Stat(path string) (Entry, error)
	// Writers says whether a program has a file open for writing.
	Writers(path string) Writers
	// Read returns a file's first bytes.
	Read(path string, limit int64) ([]byte, error)
	// Names returns the names at the top of the folder, also those that a server hides for their dot.
	Names() ([]string, error)
	// Write makes a file, and has it flushed to the disk where that can be asked for.
	Write(path string, data []byte) error
	Rename(from, to string) error
	// RenameNew fails rather than replace a file. On FTP that holds only among those who call it.
	RenameNew(from, to string) error
	// Sync has the names at the top of the folder flushed to the disk, where that can be asked for.
	Sync() error
	Remove(path string) error
	// MakeFolder succeeds if the folder is there already.
	MakeFolder(path string) error
	// RemoveFolder fails unless the folder is empty.
	RemoveFolder(path string) error
	Close()
}

// Opener opens a folder. The end of ctx breaks its connections.
type Opener func(ctx context.Context) (Folder, error)

// Access is the credentials for a server. PrivateKey, KnownHosts and CACert name files, which are read for each connection.
type Access struct{ Password, PrivateKey, HostKey, KnownHosts, CACert string }

// At checks a URL and returns the means to open it.
func At(u *url.URL, access Access) (Opener, error) {
	if u.Fragment != "" || u.RawQuery != "" && (u.Scheme != "ftps" || u.RawQuery != implicitTLS) {
		return nil, errors.New("the URL has a ? or a #. In a path or a password, write them as %3F and %23")
	}
	if u.Scheme == "file" {
		return localAt(u)
	}
	if u.Hostname() == "" {
		return nil, errors.New("the URL names no host, as sftp://user@host/inbox does")
	}
	password, _ := u.User.Password()
	access.Password = cmp.Or(access.Password, password)
	switch u.Scheme {
	case "ftp", "ftps":
		return ftpAt(u, access), nil
	case "sftp":
		return sftpAt(u, access)
	}
	return nil, errors.New("the URL must begin with file, ftp, ftps or sftp")
}

func address(u *url.URL, port string) string {
	return net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port))
}

// remotePath starts at the server's root, or after /~ at the user's home.
func remotePath(u *url.URL) string {
	if u.Path == "" || u.Path == "/~" || strings.HasPrefix(u.Path, "/~/") {
		return "." + strings.TrimPrefix(u.Path, "/~")
	}
	return u.Path
}

func entryOf(info fs.FileInfo) Entry {
	e := Entry{Name: info.Name(), Kind: Other, Size: info.Size(), Modified: info.ModTime()}
	if info.IsDir() {
		e.Kind = Subfolder
	} else if info.Mode().IsRegular() && e.Size >= 0 {
		e.Kind = Regular
	}
	return e
}

// namesIn is Names for a folder whose listing hides nothing.
func namesIn(f Folder) (names []string, _ error) {
	entries, err := f.List(".", func(string) bool { return false })
	for _, e := range entries {
		names = append(names, e.Name)
	}
	return names, err
}

// plainName keeps a server's listing from pointing outside the folder.
func plainName(name string) bool {
	return name != "" && name != "." && name != ".." && !strings.Contains(name, "/")
}

func readUpTo(r io.Reader, limit int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, limit+bytes.MinRead)) // so that it never grows
	_, err := data.ReadFrom(io.LimitReader(r, limit))
	return data.Bytes(), err
}
