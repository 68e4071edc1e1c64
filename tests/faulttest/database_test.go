//go:build unix

package faulttest_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/infra/coldstore"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestAQueueWhoseCommitsAreRejectedHoldsUpOnlyItself(t *testing.T) {
	t.Parallel()
	rig := newRig(t, pgtest.URL(t))
	sent := map[string][]uuid.UUID{"poison": rig.Submit(steps("poison", 1, 2)...)}
	var healthy []uuid.UUID
	for i := range 20 {
		queue := fmt.Sprint("q", i)
		sent[queue] = rig.Submit(steps(queue, 1, 3)...)
		healthy = append(healthy, sent[queue]...)
	}
	execute(rig, `ALTER TABLE jobledger.commits ADD CONSTRAINT no_poison CHECK (stream <> 'queue-poison') NOT VALID`)
	rig.Start(app.NodeOptions{Name: "a"}) // which fails the test if the node ends
	rig.Await(domain.Succeeded, healthy...)
	rig.Await(domain.Created, sent["poison"]...)

	execute(rig, `ALTER TABLE jobledger.commits DROP CONSTRAINT no_poison`)
	rig.Await(domain.Succeeded, sent["poison"]...)
	requireEffects(rig, sent)
}

func TestADependentWhoseCommitsAreRejectedHoldsUpNoOtherDependent(t *testing.T) {
	t.Parallel()
	rig := newRig(t, pgtest.URL(t))
	rig.Start(app.NodeOptions{Name: "a"})
	delayed := steps("first", 1, 1)[0]
	delayed.RunAt = time.Now().Add(time.Hour)
	first := rig.Submit(delayed)
	dependent := func(queue string) uuid.UUID {
		job := steps(queue, 1, 1)[0]
		job.DependsOn = first
		return rig.Submit(job)[0]
	}
	healthy := dependent("before")
	poison := dependent("poison")
	execute(rig, `ALTER TABLE jobledger.commits ADD CONSTRAINT no_poison CHECK (stream <> 'queue-poison') NOT VALID`)
	rig.Order((*commands.Commands).Archive, first[0])
	rig.Await(domain.Succeeded, healthy)
	rig.Await(domain.Succeeded, dependent("later"))

	execute(rig, `ALTER TABLE jobledger.commits DROP CONSTRAINT no_poison`)
	rig.Await(domain.Succeeded, poison)
}

// smallDisk mounts a file system of 48 MiB that belongs to the owner of a folder. That takes Linux, and root or sudo.
func smallDisk(t *testing.T, like string) string {
	asRoot := func(args ...string) error {
		if os.Geteuid() != 0 {
			args = append([]string{"sudo", "--non-interactive"}, args...)
		}
		if output, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%v: %w: %s", args, err, output)
		}
		return nil
	}
	info, err := os.Stat(like)
	require.NoError(t, err)
	folder, err := os.MkdirTemp("", "jobledger-disk-") // the server's user could not enter one of t.TempDir
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.Remove(folder)) })
	err = asRoot("mount", "-t", "tmpfs", "-o", fmt.Sprint("size=48m,mode=700,uid=", info.Sys().(*syscall.Stat_t).Uid), "tmpfs", folder)
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("cannot mount a small disk:", err)
	}
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, asRoot("umount", "--lazy", folder)) })
	return folder
}

func TestANodeWhoseDatabaseDiskIsFullIsNotReadyUntilThereIsRoom(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	server := pgtest.Private(t, nil)
	admin := rigOn(t, server.URL())
	disk := smallDisk(t, server.DataFolder())
	execute(admin, `CREATE TABLESPACE small LOCATION '`+disk+`'`)
	execute(admin, `CREATE DATABASE jobs TABLESPACE small`)
	rig := newRig(t, strings.Replace(server.URL(), "/postgres?", "/jobs?", 1))
	node := clustertest.Start(t, clustertest.Options{Nodes: 1, Database: rig.Options.URL}).Nodes[0]

	ballast := filepath.Join(disk, "ballast")
	require.ErrorIs(t, os.WriteFile(ballast, make([]byte, 48<<20), 0o600), syscall.ENOSPC)
	var packet strings.Builder
	for number := 1; number <= 300; number++ {
		fmt.Fprintln(&packet, "q", number)
	}
	acknowledged := make(chan []uuid.UUID, 1)
	go func() {
		for t.Context().Err() == nil {
			receipt, err := node.Client.Submit(t.Context(), apiclient.Submission{Type: "step", Payload: clustertest.Payload(packet.String()), Key: "once"})
			if err != nil {
				continue
			}
			var ids []uuid.UUID
			for _, job := range receipt.Jobs {
				ids = append(ids, uuid.MustParse(job.ID))
			}
			acknowledged <- ids
			return
		}
	}()
	clustertest.Await(t, "the node to say that the disk is full", func() bool {
		ready, why := node.Readiness()
		return !ready && strings.Contains(why, "disk is full")
	})
	assert.Empty(t, acknowledged)

	require.NoError(t, os.Remove(ballast))
	clustertest.Await(t, "the node to be ready", func() bool {
		ready, _ := node.Readiness()
		return ready && len(acknowledged) > 0
	})
	ids := <-acknowledged
	rig.Await(domain.Succeeded, ids...)
	requireEffects(rig, map[string][]uuid.UUID{"q": ids})
}

// unlistable is cold storage that can be away.
type unlistable struct {
	ledger.ColdStore
	away atomic.Bool
}

func (u *unlistable) List(ctx context.Context, folder string) ([]string, error) {
	if u.away.Load() {
		return nil, errors.New("the store is away")
	}
	return u.ColdStore.List(ctx, folder)
}

func TestAProcessThatCannotRuleOutARestoreTakesNoWorkUntilItCan(t *testing.T) {
	t.Parallel()
	server := pgtest.Private(t, nil)
	rig := newRig(t, server.URL())
	folder, err := coldstore.Open(coldstore.Options{URL: "file://" + t.TempDir()})
	require.NoError(t, err)
	store := &unlistable{ColdStore: folder}
	rig.Options.ColdStore = store
	submit := func(system *app.System) error {
		_, err := system.Intake.Submit(t.Context(), systemtest.Operator, []intake.Submission{systemtest.Job("step", "q 1")})
		return err
	}
	store.away.Store(true)
	require.NoError(t, submit(rig.Open()), "the server has run since the last commit, so nothing was restored")

	server.Restart()
	unsure := rig.Open()
	require.ErrorContains(t, submit(unsure), "has not gone backwards")
	require.Error(t, unsure.Unfit(t.Context()))
	store.away.Store(false)
	rig.Eventually(func(c *assert.CollectT) { assert.NoError(c, submit(unsure)) })
}
