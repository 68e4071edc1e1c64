package folder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"

	"github.com/pkg/sftp"
	"golang.org/x/crypto/ssh"

	"github.com/jobledger/jobledger/internal/redact"
)

type sftpFolder struct {
	*line
	client *sftp.Client
	root   string
}

func sftpAt(u *url.URL, access Access) (Opener, error) {
	if err := checkSSH(u, access); err != nil {
		return nil, err
	}
	return func(ctx context.Context) (Folder, error) {
		f := &sftpFolder{line: newLine(ctx), root: remotePath(u)}
		err := f.call(0, func() (err error) {
			var conn *ssh.Client
			if conn, err = dialSSH(f.line, u, access); err == nil {
				f.client, err = sftp.NewClient(conn)
			}
			return err
		})
		if err != nil {
			f.Close()
			return nil, fmt.Errorf("connect: %w", err)
		}
		return f, nil
	}, nil
}

func (f *sftpFolder) on(name string, do func(path string) error) error {
	return f.call(0, func() error { return do(path.Join(f.root, name)) })
}

func (f *sftpFolder) List(name string, _ func(string) bool) (entries []Entry, _ error) {
	err := f.on(name, func(path string) error {
		infos, err := f.client.ReadDir(path)
		if len(infos) > MaxEntries {
			return errTooMany
		}
		for _, info := range infos {
			if plainName(info.Name()) {
				entries = append(entries, entryOf(info))
			}
		}
		return err
	})
	return entries, err
}

func (f *sftpFolder) Stat(name string) (e Entry, _ error) {
	err := f.on(name, func(path string) error {
		info, err := f.client.Lstat(path)
		if err == nil {
			e = entryOf(info)
		}
		return err
	})
	return e, err
}

func (f *sftpFolder) Read(name string, limit int64) (data []byte, _ error) {
	err := f.call(limit, func() error {
		file, err := f.client.Open(path.Join(f.root, name))
		if err != nil {
			return err
		}
		data, err = readUpTo(file, limit)
		return cmp.Or(err, file.Close())
	})
	return data, err
}

func (f *sftpFolder) Write(name string, data []byte) error {
	return f.on(name, func(path string) error {
		file, err := f.client.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL)
		if err != nil {
			return err
		}
		if _, err = file.Write(data); err == nil && f.flushes() {
			err = file.Sync()
		}
		if refusal, ok := errors.AsType[*sftp.StatusError](err); ok && refusal.FxCode() == sftp.ErrSSHFxFailure {
			err = redact.Prefix("the server gives no reason, as when its disk is full", err)
		}
		return cmp.Or(err, file.Close())
	})
}

func (f *sftpFolder) flushes() bool {
	version, _ := f.client.HasExtension("fsync@openssh.com")
	return version == "1"
}

// Sync opens the folder as a file, which OpenSSH allows. Another server's refusal is no fault.
func (f *sftpFolder) Sync() error {
	if !f.flushes() {
		return nil
	}
	return f.on(".", func(path string) error {
		if dir, err := f.client.Open(path); err == nil {
			_ = dir.Sync()
			_ = dir.Close()
		}
		return nil
	})
}

func (f *sftpFolder) Names() ([]string, error) { return namesIn(f) }

// RenameNew is Rename, which the protocol forbids to replace a file.
func (f *sftpFolder) RenameNew(from, to string) error { return f.Rename(from, to) }

func (f *sftpFolder) Rename(from, to string) error {
	return f.on(from, func(from string) error { return f.client.Rename(from, path.Join(f.root, to)) })
}

func (f *sftpFolder) Remove(name string) error       { return f.on(name, f.client.Remove) }
func (f *sftpFolder) RemoveFolder(name string) error { return f.on(name, f.client.RemoveDirectory) }

func (f *sftpFolder) MakeFolder(name string) error {
	switch e, err := f.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return f.on(name, f.client.Mkdir)
	case err == nil && e.Kind != Subfolder:
		return fmt.Errorf("%s is not a folder", name)
	default:
		return err
	}
}

func (f *sftpFolder) Close() {
	f.cut(errHungUp)
	if f.client != nil {
		f.client.Close()
	}
}
