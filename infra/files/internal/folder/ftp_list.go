package folder

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net"
	"path"
	"regexp"

	"github.com/jlaffaye/ftp"

	"github.com/jobledger/jobledger/internal/redact"
)

// cutReply is how Pure-FTPd admits that it has ended a listing early. The reply's code is that of success.
var cutReply = regexp.MustCompile(`(?i)^226[ -].*truncated`)

var errCut = redact.Own(errors.New("the server cuts its listing short, so the oldest file cannot be told. " +
	"Raise its limit, which is LimitRecursion in Pure-FTPd, or move some files elsewhere for now"))

// listing is what the client library does not tell of a listing: it drops the lines that it cannot parse, and the final reply.
type listing struct {
	data, replies lines
	count         int // of the lines that should be entries
	cut           bool
}

func newListing() *listing {
	l := new(listing)
	l.data.each = func(line []byte) {
		if len(line) > 0 && !bytes.HasPrefix(line, []byte("total ")) {
			l.count++
		}
	}
	l.replies.each = func(line []byte) {
		if cutReply.Match(line) {
			l.cut = true
		}
	}
	return l
}

// lines cuts a stream into lines.
type lines struct {
	each func(line []byte)
	rest []byte
}

func (l *lines) add(data []byte) {
	for line := range bytes.Lines(data) {
		l.rest = append(l.rest, line...)
		if bytes.HasSuffix(line, []byte("\n")) {
			l.flush()
		}
	}
}

func (l *lines) flush() {
	l.each(bytes.TrimSpace(l.rest))
	l.rest = l.rest[:0]
}

// listingConn is the data connection of a listing.
type listingConn struct {
	net.Conn
	listing *listing
}

func (c listingConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	c.listing.data.add(buffer[:n])
	return n, err
}

// transcript receives all that the client library sends and reads. It looks only during a listing.
type transcript struct{ folder *ftpFolder }

func (t transcript) Write(data []byte) (int, error) {
	if t.folder.listing != nil {
		t.folder.listing.replies.add(data)
	}
	return len(data), nil
}

// watch runs a command that lists, and fails if the server has cut its answer short.
func (f *ftpFolder) watch(list func() error) (lineCount int, _ error) {
	seen := newListing()
	f.listing = seen
	err := f.call(0, list)
	f.listing = nil
	seen.data.flush()
	switch {
	case err != nil:
		return 0, f.explainTLS(err)
	case seen.cut:
		return 0, errCut
	case seen.count > MaxEntries:
		return 0, errTooMany
	}
	return seen.count, nil
}

func (f *ftpFolder) List(dir string, wanted func(string) bool) (entries []Entry, _ error) {
	var listed []*ftp.Entry
	lineCount, err := f.watch(func() (err error) {
		listed, err = f.conn.List(listArgument(dir))
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, item := range listed {
		e := ftpEntry(item)
		if !plainName(e.Name) {
			continue
		}
		// LIST returns only minutes, in an unknown zone.
		if e.Kind == Regular && !f.conn.IsTimePreciseInList() && wanted(e.Name) {
			err := f.on(path.Join(dir, e.Name), 0, missing, func(path string) (err error) {
				e.Modified, err = f.conn.GetTime(path)
				return err
			})
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
		entries = append(entries, e)
	}
	if len(listed) >= lineCount {
		return entries, nil
	}
	entries, err = f.addByName(dir, entries, wanted)
	if err != nil {
		return nil, fmt.Errorf("%d of the listing's %d lines are in an unknown format, and asking by name failed: %w", lineCount-len(listed), lineCount, err)
	}
	return entries, nil
}

// listArgument is empty for the folder itself.
func listArgument(dir string) string {
	if dir == "." {
		return ""
	}
	return dir
}

// addByName adds the entries whose lines could not be parsed. NLST returns bare names, which need no parsing.
func (f *ftpFolder) addByName(dir string, entries []Entry, wanted func(string) bool) ([]Entry, error) {
	var names []string
	_, err := f.watch(func() (err error) {
		names, err = f.conn.NameList(listArgument(dir))
		return err
	})
	if err != nil {
		return nil, err
	}
	known := make(map[string]bool, len(entries))
	for _, e := range entries {
		known[e.Name] = true
	}
	for _, name := range names {
		name = path.Base(name)
		if known[name] || !plainName(name) {
			continue
		}
		var e Entry
		if wanted(name) {
			e, err = f.Stat(path.Join(dir, name))
			if errors.Is(err, fs.ErrNotExist) {
				e = Entry{Kind: Subfolder} // only a file has a size
			} else if err != nil {
				return nil, err
			}
		}
		e.Name = name
		entries = append(entries, e)
	}
	return entries, nil
}

func ftpEntry(e *ftp.Entry) Entry {
	entry := Entry{Name: e.Name, Kind: Other, Size: int64(min(e.Size, math.MaxInt64)), Modified: e.Time}
	switch e.Type {
	case ftp.EntryTypeFolder:
		entry.Kind = Subfolder
	case ftp.EntryTypeFile:
		entry.Kind = Regular
	}
	return entry
}

// Names asks a server without MLSD for all names, as ls -a does. One that does not know the option gets asked without it.
func (f *ftpFolder) Names() (names []string, _ error) {
	if !f.conn.IsTimePreciseInList() {
		_, err := f.watch(func() (err error) {
			names, err = f.conn.NameList("-a")
			return err
		})
		if len(names) > 0 || err != nil && !isReply(err) {
			return names, err
		}
	}
	return namesIn(f)
}
