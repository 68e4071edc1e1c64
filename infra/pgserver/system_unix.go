//go:build unix

package pgserver

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
)

const inheritsLocks = true

// tryLock returns the file, locked until all copies of it are closed, or nil if someone else has it.
func tryLock(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
		return file, nil
	}
	_ = file.Close()
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, nil
	}
	return nil, fmt.Errorf("lock %s: %w", path, err)
}

// account is who runs the server in root's place, since PostgreSQL refuses root.
type account struct{ uid, gid uint32 }

func accountFor(f folder) (*account, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	if info, err := os.Stat(f.path(dataFolder)); err == nil {
		if stat, ok := info.Sys().(*syscall.Stat_t); ok && stat.Uid != 0 {
			return &account{stat.Uid, stat.Gid}, nil
		}
	}
	for _, name := range []string{"postgres", "nobody"} {
		if found, err := user.Lookup(name); err == nil {
			uid, uidErr := strconv.ParseInt(found.Uid, 10, 64)
			gid, gidErr := strconv.ParseInt(found.Gid, 10, 64)
			return &account{uint32(uid), uint32(gid)}, errors.Join(uidErr, gidErr)
		}
	}
	return nil, errors.New(`PostgreSQL cannot run as root, and there is no user "postgres" or "nobody". Add one, or run as another user`)
}

// adopt gives the account a data folder that is root's, being new or copied by root.
// The folder itself comes last, so that an interrupted run is done again.
func (a *account) adopt(data string) error {
	info, err := os.Stat(data)
	if err != nil {
		return err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); !ok || stat.Uid != 0 {
		return nil
	}
	err = fs.WalkDir(os.DirFS(data), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		return os.Lchown(filepath.Join(data, name), int(a.uid), int(a.gid))
	})
	if err != nil {
		return err
	}
	return os.Chown(data, int(a.uid), int(a.gid))
}

// lend gives a program its data folder, the lock, and a password file if one is named.
//
// The account may be unable to enter the folders above, as with /root. On Linux it
// gets the data folder as an open file instead, so no permission has to be widened.
func (a *account) lend(cmd *exec.Cmd, data, password string, lock *os.File) (done func(), err error) {
	var opened []*os.File
	closeAll := func() {
		for _, file := range opened {
			_ = file.Close()
		}
	}
	defer func() {
		if err != nil {
			closeAll()
		}
	}()
	cmd.ExtraFiles = []*os.File{lock}
	pass := func(file *os.File) string {
		opened = append(opened, file)
		cmd.ExtraFiles = append(cmd.ExtraFiles, file)
		if runtime.GOOS == "linux" {
			return "/proc/self/fd/" + strconv.Itoa(2+len(cmd.ExtraFiles))
		}
		return "/dev/fd/" + strconv.Itoa(2+len(cmd.ExtraFiles))
	}
	if a != nil {
		if err := a.adopt(data); err != nil {
			return nil, err
		}
		if closed := a.closedAbove(data); closed != "" {
			if _, err := os.Stat("/proc/self/fd"); err != nil || runtime.GOOS != "linux" {
				return nil, fmt.Errorf("PostgreSQL cannot run as root, and user %d cannot enter %s. Run chmod o+x on that folder, or run as another user", a.uid, closed)
			}
			dir, err := os.Open(data)
			if err != nil {
				return nil, err
			}
			data = pass(dir)
		}
		if password != "" {
			file, err := a.unnamedCopy(password)
			if err != nil {
				return nil, err
			}
			password = pass(file)
		}
	}
	cmd.Args = append(cmd.Args, "-D", data)
	if password != "" {
		cmd.Args = append(cmd.Args, "--pwfile", password)
	}
	return closeAll, nil
}

// closedAbove returns a folder above path that the account cannot enter, if there is one.
func (a *account) closedAbove(path string) string {
	resolved, _ := filepath.EvalSymlinks(path)
	for _, dir := range []string{path, resolved} {
		for dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
			if info, err := os.Stat(dir); err == nil {
				if stat, ok := info.Sys().(*syscall.Stat_t); ok && stat.Uid != a.uid && info.Mode()&0o001 == 0 {
					return dir
				}
			}
		}
	}
	return ""
}

// unnamedCopy returns a copy of a file that belongs to the account and lies in no folder.
func (a *account) unnamedCopy(path string) (*os.File, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "copy")
	if err != nil {
		return nil, err
	}
	if err = os.Remove(file.Name()); err == nil {
		_, err = file.WriteAt(text, 0)
	}
	if err = errors.Join(err, file.Chown(int(a.uid), int(a.gid))); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// detached puts a program into a session of its own, where Ctrl-C does not reach it.
func detached(as *account) *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setsid: true}
	if as != nil {
		attributes.Credential = &syscall.Credential{Uid: as.uid, Gid: as.gid}
	}
	return attributes
}

func (*tools) signal(pid int, how shutdown) error {
	if how == immediate {
		return syscall.Kill(pid, syscall.SIGQUIT)
	}
	return syscall.Kill(pid, syscall.SIGINT)
}

// tie stops the server when this process ends: a shell waits on a pipe, which
// the system closes even after SIGKILL.
func tie(pid int) (untie func(), err error) {
	watchdog := exec.Command("/bin/sh", "-c", `read -r line; kill -INT "$1"`, "jobledger-watchdog", strconv.Itoa(pid))
	watchdog.Dir = "/"
	watchdog.Env = []string{}
	watchdog.SysProcAttr = detached(nil)
	if _, err := watchdog.StdinPipe(); err != nil {
		return nil, err
	}
	if err := watchdog.Start(); err != nil {
		return nil, err
	}
	return func() { _, _ = watchdog.Process.Kill(), watchdog.Wait() }, nil
}
