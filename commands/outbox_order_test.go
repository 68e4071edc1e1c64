package commands_test

import (
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// stage calls jobledger.submit with each list of arguments, in one transaction. In those, FIRST stands for the first job's id.
func stage(rig *systemtest.Rig, calls ...string) []uuid.UUID {
	ids := make([]uuid.UUID, len(calls))
	require.NoError(rig.T, pgx.BeginFunc(rig.T.Context(), rig.DB, func(tx pgx.Tx) error {
		for i, arguments := range calls {
			query := `SELECT jobledger.submit(` + arguments + `) FROM (SELECT $1::uuid AS FIRST) ids`
			if err := tx.QueryRow(rig.T.Context(), query, ids[0]).Scan(&ids[i]); err != nil {
				return err
			}
		}
		return nil
	}))
	return ids
}

func TestOnlyRowsThatCouldOvertakeAHeldBackOneWaitWithIt(t *testing.T) {
	t.Parallel()
	r, node, waiting := failedUnderOldRule(systemtest.New(t))
	ids := stage(r.Rig,
		`'part', 'pump 3'::text`,
		`'free', 'in its queue'::text, ARRAY['new:pump', 'other']`,
		`'free', 'behind that'::text, ARRAY['other']`,
		`'free', 'dependent'::text, depends_on => ARRAY[FIRST]`,
		`'free', 'unrelated'::text`)
	r.Await(domain.Succeeded, ids[4], stage(r.Rig, `'free', 'later'::text`)[0])
	assert.ElementsMatch(t, []string{"unrelated", "later"}, r.applied())

	r.Order((*commands.Commands).Archive, waiting[0])
	r.Await(domain.Succeeded, ids...)
	assert.Regexp(t, "pump 2.*pump 3.*in its queue.*behind that", r.applied())
	totals, err := node.System.Refused.Totals(t.Context(), nil)
	require.NoError(t, err)
	assert.Zero(t, totals.Waiting)
}

func TestOnlyRowsThatCouldOvertakeARejectedOneWaitWithIt(t *testing.T) {
	t.Parallel()
	r, node, _ := failedUnderOldRule(systemtest.New(t))
	_, err := r.DB.Exec(t.Context(), `ALTER TABLE jobledger.commits ADD CONSTRAINT no_poison CHECK (payload <> 'poison')`)
	require.NoError(t, err)
	ids := stage(r.Rig,
		`'free', 'poison'::text, ARRAY['q']`,
		`'free', 'in its queue'::text, ARRAY['q', 'other']`,
		`'free', 'behind that'::text, ARRAY['other']`,
		`'free', 'unrelated'::text, ARRAY['shared']`,
		`'part', 'pump 3'::text, ARRAY['shared']`,
		`'free', 'dependent'::text, depends_on => ARRAY[FIRST]`)
	r.Await(domain.Succeeded, ids[3], stage(r.Rig, `'free', 'later'::text`)[0])
	assert.NotRegexp(t, "poison|in its queue|behind that|dependent", r.applied())

	_, err = r.DB.Exec(t.Context(), `ALTER TABLE jobledger.commits DROP CONSTRAINT no_poison`)
	require.NoError(t, err)
	r.Await(domain.Succeeded, ids[0], ids[1], ids[2], ids[5])
	assert.Regexp(t, "poison.*in its queue.*behind that", r.applied())
	totals, err := node.System.Refused.Totals(t.Context(), nil)
	require.NoError(t, err)
	assert.Zero(t, totals.Waiting)
}

func TestARefusedRowIsSupersededByTheRowsBehindItOnly(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	parts(rig)
	ids := stage(rig, `'part', 'garbage'::text`, `'part', 'a later'::text`, `'part', 'b earlier'::text`, `'part', 'rubbish'::text`, `'part', 'c last'::text`)
	rig.Await(domain.Succeeded, ids[1], ids[2], ids[4])
	system := rig.Client()
	kept, err := system.Refused.List(t.Context(), nil, 0, 10)
	require.NoError(t, err)
	require.Len(t, kept, 2)
	mend := func(message uuid.UUID, payload string) error {
		_, err := system.Commands.SubmitRefused(t.Context(),
			commands.Mending{Request: systemtest.Operator, Message: message, Payload: &processors.Payload{Data: []byte(payload)}})
		return err
	}
	requireCode(t, commands.Superseded, mend(kept[0].ID, "a mended"))
	assert.NoError(t, mend(kept[1].ID, "b mended"))
}
