package folder

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/textproto"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/jlaffaye/ftp"

	"github.com/jobledger/jobledger/internal/certs"
	"github.com/jobledger/jobledger/internal/redact"
)

const implicitTLS = "tls=implicit"

type ftpFolder struct {
	*line
	conn      *ftp.ServerConn
	listing   *listing  // the one that is being read, if any
	dataTLS   *tls.Conn // the latest data connection, if it is encrypted
	uploading bool
	// keepsFolders says that the server does not let the account remove a folder. All connections share it.
	keepsFolders *atomic.Bool
}

func ftpAt(u *url.URL, access Access) Opener {
	keepsFolders := new(atomic.Bool)
	return func(ctx context.Context) (Folder, error) {
		f := &ftpFolder{line: newLine(ctx), keepsFolders: keepsFolders}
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
		options = append(options, ftp.DialWithExplicitTLS(secure))
		if implicit {
			port, options[0] = "990", ftp.DialWithTLS(secure)
		}
	}
	options = append(options, ftp.DialWithDebugOutput(transcript{f}), ftp.DialWithDialFunc(func(_, address string) (net.Conn, error) {
		conn, err := f.dial(address)
		if err != nil {
			return nil, err
		}
		isData := f.conn != nil
		if secure != nil && isData {
			f.dataTLS = tls.Client(conn, secure)
			if f.uploading {
				return uploadConn{f.dataTLS, conn.(watchedConn)}, nil
			}
			conn = f.dataTLS
		} else if implicit {
			conn = tls.Client(conn, secure)
		}
		if f.listing != nil {
			conn = listingConn{conn, f.listing}
		}
		return conn, nil
	}))
	if f.conn, err = ftp.Dial(address(u, port), options...); err != nil {
		return fmt.Errorf("connect: %w", err)
	}
	if err := f.conn.Login(cmp.Or(u.User.Username(), "anonymous"), access.Password); err != nil {
		return redact.Prefix("log in", err)
	}
	if !f.conn.IsTimePreciseInList() && !f.conn.IsGetTimeSupported() {
		return redact.Own(errors.New("the server has neither MLSD nor MDTM, so it cannot tell which file is the oldest"))
	}
	if dir := remotePath(u); dir != "." {
		if err := f.conn.ChangeDir(dir); err != nil {
			return redact.Prefix("open the folder", err)
		}
	}
	return nil
}

// explainTLS adds the remedy to the failure of a transfer whose connection could not resume the control connection's session.
// With TLS 1.2, Go resumes only by ticket, and some servers that insist on it issue none.
func (f *ftpFolder) explainTLS(err error) error {
	if f.dataTLS == nil {
		return err
	}
	state := f.dataTLS.ConnectionState()
	if state.Version != tls.VersionTLS12 || state.DidResume {
		return err
	}
	return redact.Prefix("the server speaks TLS 1.2 without session tickets, and may insist that transfers reuse the session. "+
		"Have it allow TLS 1.3 or session tickets, or lift that rule (ProFTPD: TLSOptions NoSessionReuseRequired)", err)
}

// FTP has much the same replies for a missing file and a forbidden one, so what they mean depends on the command.
var (
	missing = map[int]error{
		ftp.StatusFileUnavailable: fs.ErrNotExist, ftp.StatusFileActionIgnored: fs.ErrNotExist,
		ftp.StatusBadArguments: fs.ErrNotExist, // Apache FtpServer's answer to MLST
	}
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

func isReply(err error) bool {
	_, is := errors.AsType[*textproto.Error](err)
	return is
}

func (f *ftpFolder) Stat(path string) (e Entry, _ error) {
	err := f.on(path, 0, missing, func(path string) (err error) {
		if f.conn.IsTimePreciseInList() {
			found, err := f.conn.GetEntry(path)
			if err == nil {
				e = ftpEntry(found)
				return nil
			}
			// An answer that cannot be parsed leaves the older commands.
			if isReply(err) || !f.conn.IsGetTimeSupported() {
				return err
			}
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
	f.uploading, f.dataTLS = true, nil
	defer func() {
		f.uploading = false
		if f.dataTLS != nil {
			f.dataTLS.NetConn().Close()
		}
	}()
	err := f.on(path, 0, nil, func(path string) error { return f.conn.Stor(path, bytes.NewReader(data)) })
	if err != nil {
		return f.explainTLS(err)
	}
	return nil
}

// uploadConn is the encrypted data connection of an upload.
type uploadConn struct {
	*tls.Conn
	plain watchedConn
}

// Close only ends the sending, and Write closes the rest once the server has replied. With TLS 1.3 the server
// has sent session tickets. Closing with those unread resets the connection, which costs it the end of the file.
func (c uploadConn) Close() error {
	_ = c.CloseWrite() // the server's reply says whether it has the file
	_ = c.plain.closeWrite()
	return nil
}

func (f *ftpFolder) Rename(from, to string) error {
	return f.on(from, 0, nil, func(from string) error { return f.conn.Rename(from, "./"+to) })
}

func (*ftpFolder) Sync() error { return nil }

func (f *ftpFolder) Remove(path string) error { return f.on(path, 0, nil, f.conn.Delete) }

// RemoveFolder looks first, since some servers remove a folder with all that is in it.
func (f *ftpFolder) RemoveFolder(path string) error {
	if entries, err := f.List(path, func(string) bool { return false }); err != nil || len(entries) > 0 {
		return cmp.Or(err, fs.ErrExist)
	}
	return f.on(path, 0, nil, f.conn.RemoveDir)
}

// MakeFolder tries to enter a folder that it may not make, since "it exists" has no code of its own.
func (f *ftpFolder) MakeFolder(path string) error {
	err := f.on(path, 0, nil, f.conn.MakeDir)
	if isReply(err) && f.isFolder(path) {
		return nil
	}
	return err
}

// isFolder reports whether a path can be entered.
func (f *ftpFolder) isFolder(path string) bool {
	err := f.on(path, 0, nil, func(path string) error {
		home, err := f.conn.CurrentDir()
		if err == nil {
			err = f.conn.ChangeDir(path)
		}
		if err != nil {
			return err
		}
		if err := f.conn.ChangeDir(home); err != nil {
			f.cut(fmt.Errorf("return from %s: %w", path, err)) // every later path would be wrong
		}
		return nil
	})
	return err == nil
}

func (f *ftpFolder) Close() {
	if f.conn != nil {
		_ = f.call(0, f.conn.Quit) // a courtesy
	}
	f.cut(errHungUp)
}
