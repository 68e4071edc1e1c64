package folder

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net"
	"net/textproto"
	"net/url"
	"strings"

	"github.com/jlaffaye/ftp"

	"github.com/jobledger/jobledger/internal/certs"
)

const implicitTLS = "tls=implicit"

type ftpFolder struct {
	*line
	conn *ftp.ServerConn
}

func ftpAt(u *url.URL, access Access) Opener {
	return func(ctx context.Context) (Folder, error) {
		f := &ftpFolder{line: newLine(ctx)}
		if err := f.call(0, func() error { return f.connect(u, access) }); err != nil {
			f.Close()
			return nil, err
		}
		return f, nil
	}
}

func (f *ftpFolder) connect(u *url.URL, access Access) (err error) {
	var secure *tls.Config
	var options []ftp.DialOption
	port, implicit := "21", u.Scheme == "ftps" && (u.Port() == "990" || u.RawQuery == implicitTLS)
	if u.Scheme == "ftps" {
		if secure, err = (certs.Files{CA: access.CACert}).Client(); err != nil {
			return err
		}
		// Many servers insist that data connections resume the session of the control connection.
		secure.ServerName, secure.ClientSessionCache = u.Hostname(), tls.NewLRUClientSessionCache(1)
		if options = append(options, ftp.DialWithExplicitTLS(secure)); implicit {
			port, options[0] = "990", ftp.DialWithTLS(secure)
		}
	}
	options = append(options, ftp.DialWithDialFunc(func(_, address string) (net.Conn, error) {
		conn, err := f.dial(address)
		if isData := f.conn != nil; err == nil && secure != nil && (implicit || isData) {
			conn = tls.Client(conn, secure)
		}
		return conn, err
	}))
	if f.conn, err = ftp.Dial(address(u, port), options...); err != nil {
		return fmt.Errorf("connect: %w", err)
	}
	if err := f.conn.Login(cmp.Or(u.User.Username(), "anonymous"), access.Password); err != nil {
		return fmt.Errorf("log in: %w", err)
	}
	if !f.conn.IsTimePreciseInList() && !f.conn.IsGetTimeSupported() {
		return errors.New("the server has neither MLSD nor MDTM, so it cannot tell which file is the oldest")
	}
	if dir := remotePath(u); dir != "." {
		if err := f.conn.ChangeDir(dir); err != nil {
			return fmt.Errorf("open the folder: %w", err)
		}
	}
	return nil
}

// FTP has much the same replies for a missing file and a forbidden one, so what they mean depends on the command.
var (
	missing   = map[int]error{ftp.StatusFileUnavailable: fs.ErrNotExist, ftp.StatusFileActionIgnored: fs.ErrNotExist}
	forbidden = map[int]error{ftp.StatusFileUnavailable: fs.ErrPermission, ftp.StatusPageTypeUnknown: fs.ErrPermission}
)

func (f *ftpFolder) on(path string, extra int64, meanings map[int]error, commands func(path string) error) error {
	if strings.ContainsAny(path, "\r\n") {
		return fs.ErrNotExist
	}
	// The dot keeps a name that begins with a space or a dash whole.
	err := f.call(extra, func() error { return commands("./" + path) })
	if reply, ok := errors.AsType[*textproto.Error](err); ok && meanings[reply.Code] != nil {
		return fmt.Errorf("%w: %w", meanings[reply.Code], err)
	}
	return err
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

func (f *ftpFolder) List(path string, wanted func(string) bool) (entries []Entry, _ error) {
	var listed []*ftp.Entry
	err := f.call(0, func() (err error) {
		listed, err = f.conn.List(strings.TrimPrefix(path, "."))
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(listed) > MaxEntries {
		return nil, errTooMany
	}
	for _, item := range listed {
		e := ftpEntry(item)
		if !plainName(e.Name) {
			continue
		}
		// LIST gives only minutes, in an unknown zone.
		if e.Kind == Regular && !f.conn.IsTimePreciseInList() && wanted(e.Name) {
			err := f.on(strings.TrimPrefix(path+"/"+e.Name, "./"), 0, missing, func(path string) (err error) {
				e.Modified, err = f.conn.GetTime(path)
				return err
			})
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func (f *ftpFolder) Stat(path string) (e Entry, _ error) {
	err := f.on(path, 0, missing, func(path string) (err error) {
		if f.conn.IsTimePreciseInList() {
			found, err := f.conn.GetEntry(path)
			if err == nil {
				e = ftpEntry(found)
			}
			return err
		}
		if e.Size, err = f.conn.FileSize(path); err == nil {
			e.Modified, err = f.conn.GetTime(path)
		}
		return err
	})
	return e, err
}

func (f *ftpFolder) Read(path string, limit int64) (data []byte, _ error) {
	err := f.on(path, limit, forbidden, func(path string) error {
		reply, err := f.conn.Retr(path)
		if err != nil {
			return err
		}
		data, err = readUpTo(reply, limit)
		if closed := reply.Close(); int64(len(data)) < limit { // otherwise this side broke the transfer off
			err = cmp.Or(err, closed)
		}
		return err
	})
	return data, err
}

func (f *ftpFolder) Write(path string, data []byte) error {
	return f.on(path, 0, nil, func(path string) error { return f.conn.Stor(path, bytes.NewReader(data)) })
}

func (f *ftpFolder) Rename(from, to string) error {
	return f.on(from, 0, nil, func(from string) error { return f.conn.Rename(from, "./"+to) })
}

func (f *ftpFolder) Remove(path string) error { return f.on(path, 0, nil, f.conn.Delete) }

// RemoveFolder looks first, since some servers remove a folder with all that is in it.
func (f *ftpFolder) RemoveFolder(path string) error {
	if entries, err := f.List(path, func(string) bool { return false }); err != nil || len(entries) > 0 {
		return cmp.Or(err, fs.ErrExist)
	}
	return f.on(path, 0, nil, f.conn.RemoveDir)
}

// MakeFolder takes any refusal for "it exists", which has no code of its own. If it does not, the next move fails.
func (f *ftpFolder) MakeFolder(path string) error {
	err := f.on(path, 0, nil, f.conn.MakeDir)
	if _, refused := errors.AsType[*textproto.Error](err); refused {
		return nil
	}
	return err
}

func (f *ftpFolder) Close() {
	if f.conn != nil {
		_ = f.call(0, f.conn.Quit) // a courtesy
	}
	f.cut(errHungUp)
}
