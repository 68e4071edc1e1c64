package retention

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/projections/query"
)

const (
	// orphanAge is how long a blob may wait for its job, which is made after it.
	orphanAge = 7 * 24 * time.Hour
	lookAgain = 200 * time.Millisecond
	maxNamed  = 100
)

// Recover finds and mends what failures left behind. It does all that it can, and then fails if something is left.
func (t *Tasks) Recover(ctx context.Context, run housekeeping.Run) (report housekeeping.Recovered, err error) {
	if report.Restore, err = t.unreportedRestore(ctx, run); err != nil {
		return report, err
	}
	err = t.mendStorage(ctx, run, &report)
	if err == nil { // the read models are compared with a log in which no purge is half done
		if err = t.mendReadModels(ctx, &report); err == nil {
			err = t.releaseOrphans(ctx, &report)
		}
	}
	return report, errors.Join(err, t.opts.FindMovedSeals(ctx), t.awaitCluster(ctx, &report))
}

// unreportedRestore returns the latest restore, unless a run of this task has succeeded since.
func (t *Tasks) unreportedRestore(ctx context.Context, run housekeeping.Run) (latest *domain.LedgerRestored, _ error) {
	_, err := ledger.EachFact(ctx, t.live, domain.RestoreStream, 0, func(_ domain.Position, restored *domain.LedgerRestored) error {
		latest = restored
		return nil
	})
	if err != nil || latest == nil {
		return latest, err
	}
	if _, err := t.opts.Reads.CatchUp(ctx); err != nil {
		return latest, err
	}
	earlier, err := t.opts.Reads.Jobs(ctx, domain.JobFilter{Type: run.Type, States: []domain.State{domain.Succeeded}}, query.Paging{First: 1})
	if len(earlier.Items) > 0 && earlier.Items[0].Position > latest.LostThrough {
		return nil, err
	}
	return latest, err
}

func (t *Tasks) mendStorage(ctx context.Context, run housekeeping.Run, report *housekeeping.Recovered) error {
	inventory, err := t.takeInventory(ctx)
	if err != nil {
		return err
	}
	// A store without any of the files is more likely the wrong one, or not mounted, than emptied.
	if len(inventory.missing) > 0 && len(inventory.missing) == len(inventory.files) {
		return t.history.Missing(inventory.missing[0].Name)
	}
	for _, file := range inventory.files {
		var fault error
		if slices.Contains(inventory.missing, file) {
			fault = t.history.Missing(file.Name)
		} else if file.Live > 0 {
			fault = t.history.CheckFile(ctx, file.Name, file.SHA256)
		}
		if fault == nil {
			continue
		}
		if !errors.Is(fault, history.ErrDamaged) && !errors.Is(fault, ledger.ErrNoFile) {
			return fault
		}
		if err := t.history.Rewrite(ctx, file); err != nil {
			return fmt.Errorf("%w. Bring it back from a backup, since it cannot be written again: %w", fault, err)
		}
		report.FilesRewritten = append(report.FilesRewritten, file.Name)
	}
	ignored, err := inventory.adopt(ctx, run.Request)
	report.FilesRecorded, report.FilesIgnored = inventory.resumed, ignored[:min(len(ignored), maxNamed)]
	if err != nil {
		return err
	}
	_, report.PurgesFinished, err = t.finishPurges(ctx)
	return err
}

func (t *Tasks) mendReadModels(ctx context.Context, report *housekeeping.Recovered) (err error) {
	if _, err := t.opts.Reads.CatchUp(ctx); errors.Is(err, query.ErrStopped) {
		report.Rebuilt = err.Error()
	} else if err != nil {
		return err
	}
	if report.Rebuilt == "" {
		if report.Rebuilt, err = t.opts.Reads.Disagreement(ctx, t.live); err != nil || report.Rebuilt == "" {
			return err
		}
	}
	if err := t.opts.Rebuild(ctx, query.JobsProjection); err != nil {
		return err
	}
	for {
		all, err := t.opts.Reads.Projections(ctx)
		switch {
		case err != nil || !all[0].Rebuilding:
			return err
		case all[0].RebuildError != "":
			return fmt.Errorf("the read models disagree with the log (%s), and their rebuild has stopped: %s", report.Rebuilt, all[0].RebuildError)
		}
		if err := retry.Sleep(ctx, lookAgain); err != nil {
			return err
		}
	}
}

// releaseOrphans lets go of the blobs of submissions that never reached the log.
func (t *Tasks) releaseOrphans(ctx context.Context, report *housekeeping.Recovered) error {
	for after := uuid.Nil; ; {
		holders, err := t.opts.SideTables.Holders(ctx, after, orphanAge)
		if err != nil || len(holders) == 0 {
			return err
		}
		after = holders[len(holders)-1]
		jobs, err := t.opts.Reads.JobsByID(ctx, holders)
		if err != nil {
			return err
		}
		var orphans []uuid.UUID
		for i, job := range jobs {
			if job == nil && holders[i] != domain.ConfigurationHolder {
				orphans = append(orphans, holders[i])
			}
		}
		if err := t.opts.Blobs.Release(ctx, orphans); err != nil {
			return err
		}
		report.Orphans += len(orphans)
	}
}

// awaitCluster checks that the engine settles dead nodes' jobs and slots, as it does by itself within seconds.
func (t *Tasks) awaitCluster(ctx context.Context, report *housekeeping.Recovered) error {
	var cluster ledger.ClusterView
	for first, deadline := true, time.Now().Add(t.opts.WaitTimeout); ; first = false {
		jobs, slots, err := t.leftovers(ctx, &cluster)
		if first {
			report.JobsOfDeadNodes, report.SlotsWithoutOwner = jobs, slots
		}
		if err != nil || jobs+slots == 0 {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("%d jobs still show as running on dead nodes, and %d slots have no live owner. See status, and the nodes' logs", jobs, slots)
		}
		if err := retry.Sleep(ctx, lookAgain); err != nil {
			return err
		}
	}
}

// leftovers asks for the leases last, so that a node which has just joined is not taken for dead.
func (t *Tasks) leftovers(ctx context.Context, cluster *ledger.ClusterView) (jobs, slots int, err error) {
	running := map[string]int{}
	for page := (query.Page[*query.Job]{More: true}); page.More; {
		page, err = t.opts.Reads.Jobs(ctx, domain.JobFilter{States: []domain.State{domain.Running}}, query.Paging{First: query.MaxPage, After: page.End})
		if err != nil {
			return 0, 0, err
		}
		for _, job := range page.Items {
			if job.Custody == nil { // an agent has no lease, and may be silent for as long as it likes
				running[job.Run]++
			}
		}
	}
	if err := cluster.Refresh(ctx, t.live); err != nil {
		return 0, 0, err
	}
	leases, err := t.opts.Leases.View(ctx)
	for run, n := range running {
		if !leases.Alive(run) {
			jobs += n
		}
	}
	slots = domain.Slots
	for _, member := range cluster.Members {
		if leases.Alive(member.Run) {
			slots -= len(member.Slots)
		}
	}
	return jobs, slots, err
}
