package domain

import (
	"errors"
	"fmt"
)

// ErrReportedDone is why Restart refuses a job whose agent has reported its success.
var ErrReportedDone = errors.New("a restart would run it twice")

// Restart decides an operator's wish that the job run now, with fresh attempts.
// It refuses one that an agent has reported as done.
func (j *Job) Restart(r Request) (Event, error) {
	event, err := j.RestartAgain(r)
	if err == nil && j.DoneBy != "" {
		return Event{}, fmt.Errorf("agent %q has reported that job %s succeeded, so %w. Archive it, or ask to run it again", j.DoneBy, j.ID, ErrReportedDone)
	}
	return event, err
}

// RestartAgain is Restart for an operator who accepts that the job may run a second time.
func (j *Job) RestartAgain(r Request) (Event, error) {
	if !j.restartable() {
		return Event{}, fmt.Errorf("job %s is %s; only FAILED, BLACKLISTED, RETRYING or delayed jobs can be restarted", j.ID, j.State)
	}
	if j.ArchiveRequest != nil {
		return Event{}, fmt.Errorf("job %s is flagged by %s to be archived, so it will not run", j.ID, j.ArchiveRequest.Actor)
	}
	return r.Event(j.ID, &JobRestarted{Attempt: j.Attempt, Restarts: j.Restarts, Again: j.DoneBy != ""}), nil
}

func (j *Job) restartable() bool {
	delayed := (j.State == Created || j.State == Queued) && !j.NotBefore.IsZero()
	return j.State.Blocking() || delayed
}

// Archive decides an operator's wish to give the job up. A blocking head is
// archived at once, which holds only if nothing has happened to it since it was
// read. Any other job is flagged, so that nothing behind it jumps ahead, and
// so is one that an agent has.
func (j *Job) Archive(r Request) (Event, error) {
	switch {
	case j.State.Finished():
		return Event{}, fmt.Errorf("job %s is %s; only unfinished jobs can be archived", j.ID, j.State)
	case j.State.Blocking() && j.Custody == nil:
		return r.Event(j.ID, &JobArchived{}), nil
	case j.ArchiveRequest != nil:
		return Event{}, fmt.Errorf("job %s is already flagged by %s; it is archived when its turn comes", j.ID, j.ArchiveRequest.Actor)
	}
	return r.Event(j.ID, &JobArchiveRequested{}), nil
}

// Cancel decides an operator's wish to end the running attempt.
func (j *Job) Cancel(r Request) (Event, error) {
	switch {
	case j.State != Running:
		return Event{}, fmt.Errorf("job %s is %s; only RUNNING jobs can be cancelled. Archive a job that should never run", j.ID, j.State)
	case j.CancelRequest != nil:
		return Event{}, fmt.Errorf("job %s is already being cancelled by %s", j.ID, j.CancelRequest.Actor)
	}
	return r.Event(j.ID, &JobCancelRequested{Attempt: j.Attempt}), nil
}
