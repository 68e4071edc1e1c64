package script

import (
	"os/exec"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// group is a job object, whose processes end when its handle is closed, as it is however the node dies.
type group struct{ job windows.Handle }

func startInGroup(cmd *exec.Cmd, _ time.Time) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &group{job}
	if err := g.start(cmd); err != nil {
		g.close()
		return nil, err
	}
	return g, nil
}

func (g *group) start(cmd *exec.Cmd) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(cmd.Process.Pid))
	if err == nil {
		// This fails for a program that has ended already, which then needs no ending.
		_ = windows.AssignProcessToJobObject(g.job, process)
		_ = windows.CloseHandle(process)
		return nil
	}
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	return err
}

// killAt does nothing, since a job object has no limit in real time. A frozen node's programs go on.
func (g *group) killAt(time.Time) {}

// terminate kills, since Windows has no signal that asks any program to end.
func (g *group) terminate() { g.kill() }
func (g *group) kill()      { _ = windows.TerminateJobObject(g.job, 1) }
func (g *group) close()     { _ = windows.CloseHandle(g.job) }
