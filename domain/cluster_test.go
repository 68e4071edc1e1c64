package domain_test

import (
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/jobledger/jobledger/domain"
)

func nodes(names ...string) (live []Candidate) {
	for _, name := range names {
		live = append(live, Candidate{Node: name, Run: name})
	}
	return live
}

// assign folds an assignment, and gives each node's share and how many slots changed hands.
func assign(t *testing.T, cluster *Cluster, live []Candidate) (shares map[string]int, moved int) {
	t.Helper()
	before := *cluster
	assigned := cluster.Assign(1, live)
	require.NotNil(t, assigned)
	cluster.Evolve(Commit{Events: []Event{{Fact: assigned}}})
	require.Nil(t, cluster.Assign(1, live), "nothing more has to change")
	shares = map[string]int{}
	for slot := range Slot(Slots) {
		was := ownerOf(before.Members, slot)
		is := ownerOf(cluster.Members, slot)
		shares[is.Node]++
		if was.Run != is.Run {
			moved++
		}
	}
	return shares, moved
}

func TestSlotsAreSharedEvenlyAndMoveLittle(t *testing.T) {
	var cluster Cluster
	assign(t, &cluster, nodes("b", "c"))

	shares, moved := assign(t, &cluster, nodes("a", "b", "c"))
	assert.Equal(t, map[string]int{"a": 85, "b": 86, "c": 85}, shares)
	assert.Equal(t, 85, moved)

	shares, moved = assign(t, &cluster, nodes("a", "c"))
	assert.Equal(t, map[string]int{"a": 128, "c": 128}, shares)
	assert.Equal(t, 86, moved)
	assert.EqualValues(t, 3, cluster.Epoch)
}

func TestALeavingNodeStaysAMemberWithoutSlots(t *testing.T) {
	var cluster Cluster
	shares, _ := assign(t, &cluster, append(nodes("a"), Candidate{Node: "b", Run: "b", Leaving: true}))
	assert.Equal(t, map[string]int{"a": Slots}, shares)
	_, alive := cluster.Member("b")
	assert.True(t, alive)
}

func TestANodePausedByNameHandsItsSlotsToOthersIfThereAreAny(t *testing.T) {
	var cluster Cluster
	cluster.Evolve(Commit{Events: []Event{on(uuid.Nil, &Paused{Switch: Switch{What: Executor, Name: "a"}})}})
	shares, _ := assign(t, &cluster, nodes("a"))
	assert.Equal(t, map[string]int{"a": Slots}, shares)
	shares, _ = assign(t, &cluster, nodes("a", "b"))
	assert.Equal(t, map[string]int{"b": Slots}, shares)
}

func TestADeposedOrchestratorAssignsNothing(t *testing.T) {
	cluster := Cluster{SlotsAssigned: SlotsAssigned{Term: 2}}
	assert.Nil(t, cluster.Assign(1, nodes("a")))
}

// ownerOf returns the member that owns a slot, or the zero member.
func ownerOf(members []Member, slot Slot) Member {
	for _, m := range members {
		if slices.Contains(m.Slots, slot) {
			return m
		}
	}
	return Member{}
}
