package postgres

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

func TestTheTailDropsDecodedEventsFirstAndWholeCommitsLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const records = "[...]"
		end := newTail(logEnd{})
		write := func(position domain.Position) {
			commit := ledger.Commit{Position: position, Records: []byte(records), Events: []domain.Event{{}}}
			_, taken := end.extend(0, outcome{head: position - 1}, []ledger.Loaded{{Commit: commit}})
			require.True(t, taken)
		}
		write(1)
		time.Sleep(decodedAge + 1)
		write(2)
		batch, _ := end.read(0, func(string) bool { return true })
		require.Len(t, batch.Commits, 2)
		assert.Nil(t, batch.Commits[0].Events)
		assert.Equal(t, records, string(batch.Commits[0].Records))
		assert.NotNil(t, batch.Commits[1].Events)
		assert.Equal(t, 3*len(records), end.size)

		time.Sleep(tailAge + 1)
		write(3)
		assert.Equal(t, 2*len(records), end.size)
		assert.Zero(t, end.bare)
	})
}

func TestABatchFromTheTailIsBoundedInBytes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const fitting = ledger.MaxBatchBytes / ledger.MaxRecordsBytes
		end, records := newTail(logEnd{}), make([]byte, ledger.MaxRecordsBytes)
		for head := range domain.Position(fitting + 3) {
			end.extend(0, outcome{head: head}, []ledger.Loaded{{Commit: ledger.Commit{Position: head + 1, Records: records}}})
			time.Sleep(decodedAge / 10)
		}
		batch, _ := end.read(0, func(string) bool { return true })
		assert.Equal(t, fitting, len(batch.Commits))
		assert.EqualValues(t, fitting, batch.Through)
		assert.False(t, batch.CaughtUp)
	})
}
