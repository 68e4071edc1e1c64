package pgserver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

const inheritsLocks = false

// tryLock returns the file, locked until it is closed, or nil if someone else has it.
func tryLock(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	// The locked byte lies far beyond the contents, which stay readable.
	err = windows.LockFileEx(windows.Handle(file.Fd()), windows.LOCKFILE_EXCLUSIVE_LOCK|windows.LOCKFILE_FAIL_IMMEDIATELY,
		0, 1, 0, &windows.Overlapped{OffsetHigh: 1})
	if err == nil {
		return file, nil
	}
	_ = file.Close()
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return nil, nil
	}
	return nil, fmt.Errorf("lock %s: %w", path, err)
}

// account is always nil on Windows: the server runs as the process's own user.
type account struct{}

func accountFor(folder) (*account, error) {
	if windows.GetCurrentProcessToken().IsElevated() {
		return nil, errors.New("PostgreSQL cannot run as an administrator. Use an ordinary terminal, or name a database with --database")
	}
	return nil, nil
}

// lend gives a program its data folder, and a password file if one is named.
func (*account) lend(cmd *exec.Cmd, data, password string, _ *os.File) (done func(), err error) {
	cmd.Args = append(cmd.Args, "-D", data)
	if password != "" {
		cmd.Args = append(cmd.Args, "--pwfile", password)
	}
	return func() {}, nil
}

// detached gives a program a hidden console of its own, where Ctrl-C does not reach it.
func detached(*account) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

func (t *tools) signal(pid int, how shutdown) error {
	return t.command(context.Background(), "pg_ctl", "kill", string(how), strconv.Itoa(pid)).Run()
}

// tie puts the server into a job object, which Windows ends with this process.
func tie(pid int) (untie func(), err error) {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return nil, err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = windows.AssignProcessToJobObject(job, process)
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	return func() { _ = windows.CloseHandle(job) }, nil
}
