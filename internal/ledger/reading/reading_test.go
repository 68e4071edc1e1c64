package reading

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

func TestTheLargestReadFitsACommit(t *testing.T) {
	r := new(Reading)
	for i := range MaxJobs {
		r.Version(domain.ReadPayload, i, Job{ID: uuid.New()})
		r.Named(domain.ReadChannelError, fmt.Sprint(i, strings.Repeat(`"`, 200)))
	}
	r.Queue(domain.ReadBundle, strings.Repeat("q", 300))
	fact := r.fact()
	encoded, err := ledger.EncodeFact(fact)
	require.NoError(t, err)
	assert.Less(t, len(encoded), ledger.MaxRecordsBytes-4096)

	var jobs, names int
	for _, contents := range fact.Contents {
		jobs += len(contents.Jobs)
		names += len(contents.Names) + contents.Unnamed
	}
	assert.Equal(t, MaxJobs, jobs)
	assert.Equal(t, MaxJobs, names)
	assert.Equal(t, domain.ReadContents{Kind: domain.ReadBundle, Scope: &domain.ReadScope{}}, fact.Contents[0], "a queue without room widens the scope to all")
}

func TestJobsBeyondTheLimitBecomeAScopeThatIncludesThemAll(t *testing.T) {
	r := new(Reading)
	for i := range 2 * MaxJobs {
		r.Job(domain.ReadRehearsal, Job{ID: uuid.New(), Type: []string{"b", "a"}[i%2], Position: domain.Position(20_000 - i)})
	}
	r.Job(domain.ReadError, Job{ID: uuid.New()})
	assert.Equal(t, []domain.ReadContents{
		{Kind: domain.ReadError, Scope: &domain.ReadScope{}},
		{Kind: domain.ReadRehearsal, Scope: &domain.ReadScope{Types: []string{"a", "b"}, From: 10_001, Through: 20_000}},
	}, r.fact().Contents)
	assert.Len(t, r.parts[0].jobs, MaxJobs+1, "its memory is bounded too")
}

func TestAnErrorIsRecordedAgainAfterAnHour(t *testing.T) {
	var known knownErrors
	now, key := time.Now(), errorKey{1}
	known.add([]errorKey{key}, now)
	assert.True(t, known.has(key, now.Add(errorTime-time.Second)))
	assert.False(t, known.has(errorKey{2}, now))
	assert.False(t, known.has(key, now.Add(errorTime)))
}
