package domain

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
)

func TestAWaitingJobTakes56BytesWhateverItsPriority(t *testing.T) {
	q := NewQueue(QueueStream("q"))
	q.Add(&Job{Position: 1, Queues: []string{"q"}, State: Created, Priority: HighPriority})
	assert.Nil(t, q.entries[0].job)
	assert.LessOrEqual(t, unsafe.Sizeof(q.entries[0]), uintptr(56))
	assert.Equal(t, HighPriority, q.Head().Priority)
}
