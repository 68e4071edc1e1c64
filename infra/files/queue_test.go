package files_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
)

func TestFilesShareAQueueUnlessTheSourceIsUnordered(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), localFolder)
	in.opts.Queues, in.queue = nil, "source:inbox"
	in.put("b", "1")
	in.put("a", "2")
	stop := in.start(nil)
	in.awaitOnly("done")
	stop()
	in.opts.Unordered = true
	in.put("c", "3")
	in.start(nil)
	in.awaitOnly("done")
	assert.Equal(t, []string{"b=1", "a=2"}, in.jobs())
}

func TestEachAgentsSourceHasAQueueOfItsOwn(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), localFolder)
	in.opts.Queues, in.opts.Agent, in.queue = nil, "plant-7", "source:inbox@plant-7"
	in.put("a", "1")
	in.start(nil)
	in.awaitOnly("done")
	assert.Equal(t, []string{"a=1"}, in.jobs())
}

func TestAFileThatWasTakenBeforeAnUpgradeMakesNoSecondJob(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), localFolder)
	in.opts.Queues, in.queue = nil, "source:inbox"
	// The key that the first release gave this file, which was also its queue.
	const key = "file-5e6659900182150908958447f764ba11"
	_, err := in.system.Intake.Submit(t.Context(), domain.Request{Actor: "source:inbox"}, []intake.Submission{{
		Type: "note", Key: key, Queues: []string{key}, Payload: processors.Payload{Data: []byte("1")},
	}})
	require.NoError(t, err)
	in.system.Dependencies.Keys.Renamed = time.Now() // the upgrade
	in.put("a", "1")
	in.put("b", "2")
	in.start(nil)
	in.awaitOnly("done")
	assert.Equal(t, []string{"b=2"}, in.jobs())
}
