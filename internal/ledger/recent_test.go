package ledger

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestARecentBlobIsACopyThatIsHandedOutOnce(t *testing.T) {
	var recent RecentBlobs
	now, data := time.Now(), []byte("pump")
	recent.keep([]Blob{{SHA256: "a", Data: data}, {SHA256: "a", Data: data}}, now)
	clear(data)

	taken, kept := recent.take("a", now)
	assert.True(t, kept)
	assert.Equal(t, "pump", string(taken))
	_, kept = recent.take("a", now)
	assert.False(t, kept)
	assert.Zero(t, recent.size)
}

func TestRecentBlobsAreBoundedInSizeAndAge(t *testing.T) {
	var recent RecentBlobs
	now, half := time.Now(), make([]byte, recentBytes/2)
	later := now.Add(recentAge + 1)
	recent.keep([]Blob{{SHA256: "a", Data: half}, {SHA256: "b", Data: half}, {SHA256: "one too many", Data: half[:1]}}, now)
	_, kept := recent.take("one too many", now)
	assert.False(t, kept)
	_, kept = recent.take("a", later)
	assert.False(t, kept)

	recent.keep([]Blob{{SHA256: "c", Data: half}, {SHA256: "d", Data: half}}, later)
	_, kept = recent.take("d", later)
	assert.True(t, kept, "the old one has made room")
}
