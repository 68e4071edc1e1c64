//go:build unix

package agent_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func (p *plant) awaitRefused(count int) (kept []refused.Kept) {
	p.Eventually(func(t *assert.CollectT) {
		var err error
		kept, err = p.Client().Refused.List(p.t.Context(), nil, 0, 100)
		require.NoError(t, err)
		require.Len(t, kept, count)
	})
	return kept
}

func (p *plant) uploadedParts() (count int) {
	require.NoError(p.t, p.DB.QueryRow(p.t.Context(), `SELECT count(*) FROM jobledger.upload_parts`).Scan(&count))
	return count
}

// numbered returns a text of at least a size, in which a piece out of place shows.
func numbered(size int) string {
	var text strings.Builder
	for text.Len() < size {
		fmt.Fprintf(&text, "%1000d", text.Len())
	}
	return text.String()
}

func TestWhatThePortAndTheSourcesRefuseReachesTheClustersListThroughARestart(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.down.Store(true)
	a, stop := p.start()
	_, err := a.Intake().Receive(t.Context(), domain.Request{Actor: "sap"}, "http", []intake.Submission{job("here", "\xfc\x00", "bad\nqueue")})
	require.ErrorContains(t, err, "control character")
	require.NoError(t, a.Intake().Reject(t.Context(), domain.Request{Actor: "source:in"}, "file", intake.Rejection{
		Submission: job("here", ""), Reason: errors.New("it cannot be read"), Original: "rejected/a.xml", Unread: true,
	}))
	stop()
	p.start()
	p.down.Store(false)

	kept := p.awaitRefused(2)
	assert.Equal(t, "sap at agent:plant", kept[0].Sender)
	assert.Contains(t, kept[0].Reason, "control character")
	assert.False(t, kept[0].Acknowledged)
	payload, err := p.Client().Refused.Payload(t.Context(), kept[0].ID)
	require.NoError(t, err)
	assert.Equal(t, "\xfc\x00", string(payload))
	assert.Equal(t, "rejected/a.xml", kept[1].Original)
	assert.True(t, kept[1].Acknowledged)
	assert.True(t, kept[1].Unread)
}

func TestAMessageThatWasRefusedWithoutALinkKeepsItsTime(t *testing.T) {
	t.Parallel()
	const outage = time.Second
	p := newPlant(t, systemtest.New(t))
	p.down.Store(true)
	a, stop := p.start()
	_, err := a.Intake().Receive(t.Context(), systemtest.Operator, "http", []intake.Submission{job("here", "first", "bad\nqueue")})
	require.Error(t, err)
	stop()
	time.Sleep(outage)
	p.down.Store(false)
	p.start()
	refusedAt := p.awaitRefused(1)[0].RefusedAt
	assert.GreaterOrEqual(t, time.Since(refusedAt), outage, "a message that came during the outage has to count as later")
}

func TestRefusalsDoNotTakeTheRoomOfGoodMessagesNorDoesALargeOneWaitForEver(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.down.Store(true)
	p.opts.SpoolLimit = 1000
	a, _ := p.start()
	receive := func(queue string) error {
		_, err := a.Intake().Receive(t.Context(), systemtest.Operator, "http", []intake.Submission{job("here", numbered(2000), queue)})
		return err
	}
	require.ErrorContains(t, receive("\n"), "control character")
	require.ErrorContains(t, receive("\n\n"), "1 refused messages wait", "its sender must not take it for kept")
	require.NoError(t, receive("q"))
}

func TestLargeMessagesArriveWholeAndInOrderOverALinkThatLosesReplies(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.StartCluster("a")
	ctx, store := t.Context(), p.Client().Refused
	p.Client().Dependencies.MaxPayload = 6 << 20
	fits, oversized := numbered(5<<20), numbered(9<<20)
	p.down.Store(true)
	a, _ := p.start()
	receipt, err := a.Intake().Submit(ctx, systemtest.Operator, []intake.Submission{
		job("here", "", "q"), job("here", fits, "q"), job("here", oversized, "q"), job("here", "", "q"),
	})
	require.NoError(t, err)
	p.flaky.Store(true)
	p.down.Store(false)

	jobs := p.Await(domain.Succeeded, receipt.Jobs[0].ID, receipt.Jobs[1].ID, receipt.Jobs[3].ID)
	assert.IsIncreasing(t, []domain.Position{jobs[0].Position, jobs[1].Position, jobs[2].Position})
	contents, err := p.Client().Reads.Payloads(ctx, jobs[1:2])
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprintf("%x", sha256.Sum256([]byte(fits))), contents[0].SHA256)
	assert.Positive(t, p.lost.Load())

	kept := p.awaitRefused(1)[0]
	assert.True(t, kept.Acknowledged)
	var pieces bytes.Buffer
	for more := true; more; {
		piece, err := store.Piece(ctx, kept.ID, int64(pieces.Len()))
		require.NoError(t, err)
		pieces.Write(piece)
		more = len(piece) > 0
	}
	whole, err := store.Payload(ctx, kept.ID)
	require.NoError(t, err)
	assert.True(t, string(whole) == oversized && pieces.String() == oversized, "the refused message has its exact bytes")

	assert.Equal(t, 3, p.uploadedParts(), "only the refused message's are left")
	_, err = store.Discard(ctx, nil, []uuid.UUID{kept.ID})
	require.NoError(t, err)
	assert.Zero(t, p.uploadedParts())
}

func TestASourceShowsAmongTheChannelsAndIsNotHealthyOnceItsAgentIsSilent(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	a, stop := p.start()
	source, err := a.Observe(channels.Info{Name: "in", Kind: "ftp", Address: "ftp://sap:s3cret@host/in", JobType: "here"})
	require.NoError(t, err)
	await := func(health channels.Health) (status channels.Status) {
		p.Eventually(func(c *assert.CollectT) {
			all, err := p.Client().Agents.Channels(t.Context())
			require.NoError(c, err)
			require.Len(c, all, 1)
			status = all[0]
			require.Equal(c, health, status.Health)
		})
		return status
	}
	source.Failing(errors.New("530 s3cret is wrong"))
	status := await(channels.Failing)
	assert.Equal(t, channels.Info{Name: "in", Kind: "ftp", Node: "agent:plant", Address: "ftp://host/in", JobType: "here"}, status.Info)
	assert.Equal(t, "530 *** is wrong", status.LastError)
	source.Active()
	assert.WithinDuration(t, time.Now(), await(channels.Healthy).LastActivityAt, time.Minute)

	stop()
	_, err = p.DB.Exec(t.Context(), `UPDATE jobledger.agents SET seen_at = seen_at - interval '1 minute'`)
	require.NoError(t, err)
	await(channels.Unknown)
}
