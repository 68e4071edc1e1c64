//go:build unix

package faulttest_test

import (
	"context"
	"fmt"
	"os"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/clustertest"
)

// Under a load, each step is the start of a flow:
//
//	step n, which has a transaction ─┬─ mirror n
//	                                 └─ relay n, which has none ─┬─ mirror 2n-1
//	                                                             └─ mirror 2n
const followUpsPerStep = 4

func numbered(jobType string, number int) processors.FollowUp {
	return processors.FollowUp{Type: jobType, Payload: processors.Payload{ContentType: "text/plain", Data: fmt.Append(nil, number)}}
}

func followAll(ctx context.Context, job *processors.Job, followUps ...processors.FollowUp) error {
	for _, next := range followUps {
		if err := job.FollowUp(ctx, next); err != nil {
			return err
		}
	}
	return nil
}

func followStep(ctx context.Context, job *processors.Job) error {
	if os.Getenv(journalVariable) == "" {
		return nil
	}
	return followAll(ctx, job, numbered("mirror", numberOf(job)), numbered("relay", numberOf(job)))
}

func relay(ctx context.Context, job *processors.Job) error {
	return followAll(ctx, job, numbered("mirror", 2*numberOf(job)-1), numbered("mirror", 2*numberOf(job)))
}

func mirror(ctx context.Context, job *processors.Job) error {
	return addEffect(ctx, job, "mirrored", numberOf(job))
}

// mirrored is one effect of a mirror, with the step at which its flow began.
type mirrored struct {
	Number, Previous int
	Origin           uuid.UUID
}

// requireFollowUps requires that each step which was not lost led to its mirrors, each once and in the steps' order, and to nothing else.
func (l *load) requireFollowUps(steps int) {
	count := func(states ...domain.State) (jobs int64) {
		for _, jobType := range []string{"relay", "mirror"} {
			n, _ := l.operator.Reads.CountJobs(l.T.Context(), domain.JobFilter{Type: jobType, States: states}) // too few are noticed
			jobs += n
		}
		return jobs
	}
	wanted := int64(steps * followUpsPerStep)
	clustertest.Await(l.T, fmt.Sprint(wanted, " follow-ups to succeed"), func() bool {
		l.tend()
		return count(domain.Succeeded) >= wanted
	})
	_, err := l.operator.Reads.CatchUp(l.T.Context())
	require.NoError(l.T, err)
	open, _, err := l.operator.Reads.OpenParents(l.T.Context())
	require.NoError(l.T, err)
	require.Empty(l.T, open, "successes whose follow-ups are still to come")
	require.Equal(l.T, wanted, count(), "the follow-ups that were made")

	for queue, jobs := range l.sent {
		var direct, relayed []mirrored
		for i, job := range jobs {
			if n := i + 1; job != uuid.Nil {
				direct = appendMirrored(direct, job, n)
				relayed = appendMirrored(relayed, job, 2*n-1, 2*n)
			}
		}
		require.Equal(l.T, direct, l.mirroredIn("mirror:"+queue), "the follow-ups of %s, whose parents had a transaction", queue)
		require.Equal(l.T, relayed, l.mirroredIn("mirror:relay:"+queue), "the follow-ups of %s, whose parents had no transaction", queue)
	}
	l.T.Logf("%d follow-ups, each once and in order", wanted)
}

func appendMirrored(list []mirrored, origin uuid.UUID, numbers ...int) []mirrored {
	for _, number := range numbers {
		next := mirrored{Number: number, Origin: origin}
		if len(list) > 0 {
			next.Previous = list[len(list)-1].Number
		}
		list = append(list, next)
	}
	return list
}

func (l *load) mirroredIn(queue string) []mirrored {
	rows, _ := l.DB.Query(l.T.Context(), `
		SELECT number, previous, origin FROM mirrored LEFT JOIN jobledger.job_links ON id = job WHERE queue = $1 ORDER BY number`, queue)
	list, err := pgx.AppendRows([]mirrored(nil), rows, pgx.RowToStructByPos[mirrored])
	require.NoError(l.T, err)
	return list
}
