package followup_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/followup"
)

func stored(t *testing.T, at domain.Position, job uuid.UUID, fact domain.Fact) *ledger.Commit {
	records, err := ledger.EncodeEvents([]domain.Event{{Job: job, Actor: "node:a", Fact: fact}})
	require.NoError(t, err)
	return &ledger.Commit{Position: at, Stream: "queue-q", Records: records}
}

func checked(data []byte, count int) []followup.Checked {
	payload := ledger.DescribePayload("text/plain", data)
	jobs := make([]followup.Checked, count)
	for i := range jobs {
		jobs[i] = followup.Checked{Job: followup.Job{Type: "t", Queues: []string{"q"}, Payload: &payload}, Data: data}
	}
	return jobs
}

func draftOf(payload []byte) *followup.Draft {
	return &followup.Draft{Parent: followup.Parent{ID: uuid.New(), Created: &domain.JobCreated{Type: "t", Queues: []string{"in"}}, Payload: ledger.DescribePayload("text/plain", payload)}}
}

func TestAReaderThatStartsInThePastCreatesOnlyWhatThePresentLacks(t *testing.T) {
	whole, half := uuid.New(), uuid.New()
	ofWhole, ofHalf := &domain.FollowUps{First: uuid.New(), Count: 1}, &domain.FollowUps{First: uuid.New(), Count: 2}
	due := followup.Due{Present: 5}
	for _, commit := range []*ledger.Commit{
		stored(t, 1, whole, &domain.JobSucceeded{FollowUps: ofWhole}),
		stored(t, 2, half, &domain.JobSucceeded{FollowUps: ofHalf}),
		stored(t, 3, ofWhole.ID(0), &domain.JobCreated{Queues: []string{"q"}, Parent: whole}),
		stored(t, 4, ofHalf.ID(1), &domain.JobCreated{Queues: []string{"q"}, Parent: half}),
		stored(t, 5, uuid.New(), &domain.JobCreated{Queues: []string{"q"}, Parent: half, CopyOf: ofHalf.ID(1)}),
	} {
		require.Empty(t, due.Take(commit.Position-1))
		require.NoError(t, due.Fold(commit))
	}
	open := due.Take(5)
	require.Len(t, open, 1)
	list := followup.List{Jobs: []followup.Job{{Queues: []string{"q"}}, {Queues: []string{"q"}}}}
	entries := list.Entries(open[0], draftOf(nil).Parent, nil, followup.Writer{})
	require.Len(t, entries, 1)
	assert.Equal(t, ofHalf.ID(0), entries[0].ID)
	assert.Empty(t, due.Take(5))

	restored := list.Entries(open[0], draftOf(nil).Parent, nil, followup.Writer{Restore: 9})
	assert.NotEqual(t, entries[0].Keys, restored[0].Keys, "a key may have outlived its job")
}

func TestWhatPassesALimitAddsNothing(t *testing.T) {
	small := bytes.Repeat([]byte("s"), ledger.MaxInlinePayload)
	draft := draftOf(small)
	require.ErrorContains(t, draft.Add(checked(small, 5000)), "more than 128 MiB", "a small payload is copied for each")
	require.NoError(t, draft.Add(checked(nil, domain.MaxFollowUps-1)))
	require.ErrorContains(t, draft.Add(checked(nil, 2)), "10001 follow-ups; the limit is 10000")
	require.NoError(t, draft.Add(checked(nil, 1)))
	closed, err := draft.Close()
	require.NoError(t, err)
	assert.Equal(t, domain.MaxFollowUps, closed.Count)
	assert.ErrorContains(t, draft.Add(nil), "only until the processor returns")

	draft = draftOf(nil)
	draft.Parent.Created.Attributes = map[string]string{}
	for i := range followup.MaxAttributes {
		draft.Parent.Created.Attributes[fmt.Sprint("a", i)] = "v"
	}
	own := checked(nil, 1)
	own[0].Attributes = map[string]string{"one more": "v"}
	assert.ErrorContains(t, draft.Add(own), "33 attributes")
}

func TestABlobIsStoredOnceAndTheParentsNotAtAll(t *testing.T) {
	parents, own := bytes.Repeat([]byte("p"), 1<<20), bytes.Repeat([]byte("o"), 1<<20)
	draft := draftOf(parents)
	require.NoError(t, draft.Add(checked(parents, 200)))
	require.NoError(t, draft.Add(checked(own, 200)))
	closed, err := draft.Close()
	require.NoError(t, err)
	require.Len(t, closed.Blobs, 1)
	assert.Contains(t, closed.Blobs, ledger.DescribePayload("", own).SHA256)
}
