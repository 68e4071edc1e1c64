package domain_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/domain"
)

func TestAFollowUpsQueueIsShortenedOnlyIfItMustBe(t *testing.T) {
	fits := strings.Repeat("q", 510)
	assert.Equal(t, "t:"+fits, domain.FollowUpQueue("t", fits))

	long := strings.Repeat("泵", 170)
	one, other := domain.FollowUpQueue("to", long+"1"), domain.FollowUpQueue("to", long+"2")
	assert.NoError(t, domain.CheckName("queue name", one))
	assert.NotEqual(t, one, other)
	assert.Regexp(t, `^to:泵+~[0-9a-f]{32}$`, one)
}
