package matmas

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
)

// recentMessages is how many of a material's latest messages are always kept. Of older ones, only the decisive stay.
const recentMessages = 1000

// messagesInRow numbers the messages in a row of material_messages from 1, each with what it does not take from the row's columns.
const messagesInRow = `jsonb_array_elements(('[[]' || later || ']')::jsonb) WITH ORDINALITY AS messages (own, n)`

// messagesOf returns a material's messages in the order of their arrival.
func messagesOf(ctx context.Context, tx processors.Tx, number string) ([]message, error) {
	rows, _ := tx.Query(ctx, `
		SELECT revision + n - 1, coalesce(own ->> 1, sender), coalesce(own ->> 0, serial),
		       coalesce((own -> 2)::boolean, sets_type), coalesce((own -> 3)::boolean, sets_unit), coalesce((own -> 4)::boolean, sets_deletion),
		       coalesce(own -> 5, languages), coalesce(own -> 6, removed), assumed
		FROM jobledger.material_messages, `+messagesInRow+` WHERE number = $1 ORDER BY 1, 2`, number)
	messages, err := pgx.CollectRows(rows, pgx.RowToStructByPos[message])
	if err != nil || len(messages) == 0 || !messages[0].Assumed {
		return messages, err
	}
	through := messages[0].Revision
	recorded, err := recordedMessages(ctx, tx, number, through)
	if int64(len(recorded)) == through {
		return append(recorded, slices.DeleteFunc(messages, func(m message) bool { return m.Assumed })...), err
	}
	for i := range messages {
		messages[i].Serial = idoc.TimeStamp(messages[i].Serial) // format 1 took any run of digits for a time
	}
	return append(recorded, messages...), err
}

// recordedMessages reads the messages that format 1 applied from their jobs' results,
// as far as those are in PostgreSQL's ledger. Only they tell which message named which field.
func recordedMessages(ctx context.Context, tx processors.Tx, number string, through int64) (messages []message, _ error) {
	stream := (&domain.Job{Queues: []string{number}}).Stream()
	var records []byte
	rows, _ := tx.Query(ctx, `SELECT events FROM jobledger.commits WHERE stream = $1 AND NOT submission ORDER BY position`, stream)
	_, err := pgx.ForEachRow(rows, []any{&records}, func() error {
		commit, err := (&ledger.Commit{Stream: stream, Records: records}).Decode()
		for _, e := range commit.Events {
			succeeded, ok := e.Fact.(*domain.JobSucceeded)
			if !ok || succeeded.Result == nil {
				continue
			}
			if c, err := ParseChange([]byte(succeeded.Result.Text)); err == nil && c.Material == number && c.Revision <= through {
				messages = append(messages, messageOf(&c))
			}
		}
		return err
	})
	return messages, err
}

// prune deletes the rows that hold neither a recent message nor a decisive one, so that a material's rows are bounded.
func prune(ctx context.Context, tx processors.Tx, number string, revision int64) error {
	messages, err := messagesOf(ctx, tx, number)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		DELETE FROM jobledger.material_messages WHERE number = $1 AND NOT assumed
		AND NOT EXISTS (SELECT FROM `+messagesInRow+` WHERE revision + n - 1 > $2 OR revision + n - 1 = ANY ($3))`,
		number, revision-recentMessages, decisive(messages))
	return err
}
