package api

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/readmodel"
)

// checkCause refuses a cause that holds queues from outside. No job has it, and an empty answer would pass for "all is well".
func (s *system) checkCause(ctx context.Context, cause string) error {
	if cause == "" {
		return nil
	}
	blocked, err := s.Reads.Queues(ctx, readmodel.QueueFilter{Cause: cause}, readmodel.Paging{First: 1})
	if err != nil || len(blocked.Items) > 0 {
		return err
	}
	var remedy string
	err = s.eachHeld(ctx, func(_ readmodel.WaitingHead, h stall) {
		switch {
		case h.words() != cause:
		case h.failed:
			remedy = fmt.Sprintf("Repair the jobs of the cause %.300q", h.cause)
		case h.pause != nil:
			remedy = "Resume what is paused"
		default:
			remedy = "The jobs run by themselves once that is mended"
		}
	})
	if err != nil || remedy == "" {
		return err
	}
	return exec.Errorf(exec.BadInput, "the cause %.300q is not an error of any job, so it chooses none. %s; listing queues by this cause shows which are held", cause, remedy)
}
