package aleaud

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
)

const (
	// composeBatch is how many IDocs one transaction judges.
	composeBatch = 10 * maxConfirmations
	queuePrefix  = "aleaud:"
)

// send makes jobs of all of a type's statuses that have changed. It composes
// nothing while a document waits, so documents cannot pile up in their table.
func (l *leader) send(ctx context.Context, o *outlet) error {
	for more := true; ; {
		if err := l.submitWaiting(ctx, o); err != nil || !more {
			return err
		}
		err := l.locked(ctx, func(tx pgx.Tx, _ domain.Position) error {
			judged, err := compose(ctx, tx, o.jobType)
			more = judged == composeBatch
			return err
		})
		if err != nil {
			return err
		}
	}
}

// dueIDoc is an IDoc whose status may have changed.
type dueIDoc struct {
	identity string
	idoc     domain.IDoc
	first    uuid.UUID
	told     status
	outcome  outcome
}

// compose stores the documents for a batch of IDocs, and returns how many IDocs it has judged.
func compose(ctx context.Context, tx pgx.Tx, jobType string) (judged int, _ error) {
	due, err := loadDue(ctx, tx, jobType)
	if err != nil || len(due) == 0 {
		return 0, err
	}
	var news []confirmation
	identities, told := make([]string, len(due)), make([]status, len(due))
	for i, d := range due {
		identities[i], told[i] = d.identity, d.told
		now, text := d.outcome.status(d.idoc)
		if now != undecided && now != d.told {
			told[i] = now
			news = append(news, confirmation{d.idoc, d.first, now, text})
		}
	}
	var writes pgx.Batch
	for _, batch := range batches(news) {
		text, err := document(batch)
		if err != nil {
			return 0, err
		}
		writes.Queue(`INSERT INTO jobledger.aleaud_documents (key, job_type, sender, document) VALUES ($1, $2, $3, $4)`,
			uuid.New(), jobType, batch[0].idoc.Sender.Number, text)
	}
	if err := tx.SendBatch(ctx, &writes).Close(); err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, `
		UPDATE jobledger.aleaud_idocs i SET told = n.told, due = false FROM unnest($2::text[], $3::smallint[]) n (identity, told)
		WHERE i.job_type = $1 AND i.identity = n.identity AND i.due`, unprepared, jobType, identities, told)
	return len(due), err
}

func loadDue(ctx context.Context, tx pgx.Tx, jobType string) ([]dueIDoc, error) {
	rows, _ := tx.Query(ctx, `
		SELECT identity, idoc, first_job, told, jobs, seen, worst.standing, worst.id, worst.type,
		       CASE WHEN worst.standing <> $2 THEN 0
		            ELSE (SELECT count(*) FROM jobledger.aleaud_jobs WHERE first_job = a.first_job AND standing = $2) END
		FROM jobledger.aleaud_idocs JOIN jobledger.aleaud_arrivals a USING (first_job),
		     LATERAL (SELECT standing, id, type FROM jobledger.aleaud_jobs WHERE first_job = a.first_job ORDER BY standing DESC LIMIT 1) worst
		WHERE job_type = $1 AND due ORDER BY identity LIMIT $3`, unprepared, jobType, ignored, composeBatch)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (d dueIDoc, _ error) {
		o := &d.outcome
		err := row.Scan(&d.identity, &d.idoc, &d.first, &d.told, &o.jobs, &o.seen, &o.worst, &o.job, &o.jobType, &o.ignored)
		return d, err
	})
}

type waitingDocument struct {
	Number   int64
	Key      uuid.UUID
	Sender   string
	Document []byte
}

// submitWaiting makes a job of each stored document. Every leader submits one only once those before it are jobs, which keeps their order.
func (l *leader) submitWaiting(ctx context.Context, o *outlet) error {
	rows, _ := l.opts.Pool.Query(ctx, `SELECT number, key, sender, document FROM jobledger.aleaud_documents WHERE job_type = $1 ORDER BY number`, o.jobType)
	waiting, err := pgx.CollectRows(rows, pgx.RowToStructByPos[waitingDocument])
	if err != nil {
		return err
	}
	for _, w := range waiting {
		_, err := l.opts.Intake.Submit(ctx, domain.Request{Actor: "jobledger"}, []intake.Submission{{
			Type: o.sendAs, Payload: processors.Payload{ContentType: contentType, Data: w.Document},
			Queues: []string{queuePrefix + w.Sender}, Key: w.Key.String(),
		}})
		if err != nil && !submittedAsAnotherType(err) {
			return err
		}
		o.report.Active()
		if _, err := l.opts.Pool.Exec(ctx, `DELETE FROM jobledger.aleaud_documents WHERE number = $1`, w.Number); err != nil {
			return err
		}
	}
	return nil
}

// submittedAsAnotherType reports whether a document became a job before the configuration named the type that it does now.
func submittedAsAnotherType(err error) bool {
	refusal, ok := errors.AsType[*commands.Error](err)
	return ok && refusal.Code == commands.KeyReused
}
