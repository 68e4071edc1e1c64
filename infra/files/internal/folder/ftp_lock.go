package folder

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"
)

// A lock is held for two exchanges. One that stays for staleLock is taken for that of a writer who has died.
const (
	staleLock = 10 * time.Second
	lockRetry = 50 * time.Millisecond
)

// LockOf names the folder that is on an FTP server while a file is given a name. A server may ignore case.
func LockOf(name string) string {
	sum := sha256.Sum256([]byte(strings.ToLower(name)))
	return fmt.Sprintf(".jobledger-%x.lock", sum[:12])
}

// RenameNew looks and renames under a lock, since FTP's own rename replaces a file. Making a folder is
// FTP's one exclusive step. An account that may not make and remove folders only looks.
func (f *ftpFolder) RenameNew(from, to string) error {
	lock := LockOf(to)
	locked, err := f.lock(lock)
	if err != nil {
		return err
	}
	if locked {
		defer f.unlock(lock)
	}
	switch _, err := f.Stat(to); {
	case err == nil:
		return fs.ErrExist
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	return f.Rename(from, to)
}

func (f *ftpFolder) lock(path string) (locked bool, _ error) {
	giveUp := time.Now().Add(staleLock)
	for unexplained := 0; unexplained < 2 && !f.keepsFolders.Load(); { // the first time, the lock may just have gone
		err := f.on(path, 0, nil, f.conn.MakeDir)
		if !isReply(err) {
			return err == nil, err
		}
		if !f.isFolder(path) {
			unexplained++
			continue
		}
		if time.Now().After(giveUp) {
			return true, nil
		}
		select {
		case <-time.After(lockRetry):
		case <-f.ctx.Done():
			return false, context.Cause(f.ctx)
		}
	}
	return false, nil
}

// unlock gives locks up for good if the account may not remove them, since each file would leave one behind.
func (f *ftpFolder) unlock(path string) {
	if err := f.on(path, 0, nil, f.conn.RemoveDir); isReply(err) && f.isFolder(path) {
		f.keepsFolders.Store(true)
	}
}
