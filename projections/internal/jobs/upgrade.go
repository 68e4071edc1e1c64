package jobs

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/internal/generations"
)

// narrowRows takes from the rows of version 1 what version 2 does not store. The published view has to
// let go of payload_sha256 first. It is replaced rather than dropped, so that its grants survive.
const narrowRows = `
	DO $$ BEGIN
		IF to_regclass('jobledger.job_origins') IS NOT NULL THEN
			CREATE OR REPLACE VIEW jobledger.job_origins AS
			SELECT position, created_at, payload_size, id, type, queue, queues, actor, source, content_type, '' AS payload_sha256, attributes
			FROM job_origins;
		END IF;
	END $$;
	ALTER TABLE job_origins DROP COLUMN payload_sha256;
	ALTER TABLE jobs_finished ADD COLUMN second_position bigint, ADD COLUMN third_position bigint,
		ALTER log_position DROP NOT NULL, ALTER edited_position DROP NOT NULL, ALTER payload_size DROP NOT NULL,
		ALTER uncounted DROP NOT NULL, ALTER edits DROP NOT NULL, ALTER trail DROP NOT NULL;
	UPDATE jobs_finished SET
		log_position = nullif(log_position, 0), edited_position = nullif(edited_position, 0),
		uncounted = nullif(uncounted, 0), edits = nullif(edits, 0), payload_size = CASE WHEN edits > 0 THEN payload_size END,
		second_position = CASE WHEN cardinality(trail) IN (3, 4) THEN trail[2] END,
		third_position = CASE WHEN cardinality(trail) = 4 THEN trail[3] END,
		trail = CASE WHEN cardinality(trail) > 4 THEN trail END;`

// upgradeVersion1 upgrades version 1, whose columns error and cause hold the errors' whole texts,
// and which has delays, dependencies and requests to archive only in the column detail. It knows nothing of copies,
// and its job_terms lacks the attributes' names.
func upgradeVersion1(ctx context.Context, tx pgx.Tx, log ledger.Log) error {
	_, err := tx.Exec(ctx, `
		LOCK job_origins;
		ALTER TABLE job_origins ADD COLUMN more_values jsonb, ADD COLUMN truncated text[], ADD COLUMN indexed_position bigint;
		ALTER TABLE jobs_finished ADD COLUMN error_text text;
		ALTER TABLE jobs_unfinished ADD COLUMN error_text text, ADD COLUMN is_delayed boolean NOT NULL DEFAULT false,
			ADD COLUMN depends_on uuid[], ADD COLUMN archive_requested boolean NOT NULL DEFAULT false;
		-- jsonb cannot hold a NUL, which a text in detail may have.
		UPDATE jobs_unfinished SET (is_delayed, depends_on, archive_requested) = (
			SELECT "notBefore" IS NOT NULL, "dependsOn", "archiveRequest" IS NOT NULL
			FROM jsonb_to_record(replace(detail, '\u0000', '\u0020')::jsonb) AS job ("notBefore" text, "dependsOn" uuid[], "archiveRequest" jsonb)
		) WHERE detail IS NOT NULL;
		DROP INDEX IF EXISTS jobs_unfinished_position_idx1;
		CREATE INDEX ON jobs_unfinished (position) WHERE queues IS NOT NULL OR depends_on IS NOT NULL;
		`+narrowRows+flowTables+priorityColumns+changeIndexes+views+`
		DECLARE failed NO SCROLL CURSOR FOR SELECT position, state, error, detail FROM job_states WHERE error IS NOT NULL`)
	for more := true; err == nil && more; {
		more, err = summarizeSome(ctx, tx)
	}
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		CLOSE failed;
		UPDATE queues q SET cause = heads.cause FROM (
			SELECT DISTINCT ON (name) name, cause
			FROM jobs_unfinished, unnest(coalesce(queues, ARRAY[queue])) AS name
			WHERE cause IS NOT NULL ORDER BY name, position
		) heads WHERE q.name = heads.name COLLATE "C" AND q.cause IS NOT NULL`)
	if err == nil {
		err = upgradeTerms(ctx, tx)
	}
	if err != nil {
		return err
	}
	return linkOldCopies(ctx, tx, log)
}

// causesFromFirstFailure dates the causes that hold queues at the upgrade. Only a rebuild can tell when they changed.
const causesFromFirstFailure = `
	UPDATE jobs_unfinished SET caused_at = blocked_at WHERE blocked_at IS NOT NULL;
	UPDATE queues SET caused_at = blocked_at WHERE cause IS NOT NULL;`

// upgradeVersion2 leaves the stored jobs' attributes and content types where they are, since moving them would write every row again.
func upgradeVersion2(ctx context.Context, tx pgx.Tx, _ ledger.Log) error {
	_, err := tx.Exec(ctx, inlineColumns+causeColumns+causesFromFirstFailure+jobsView+strings.Join(version3Indexes, ";")+"; ANALYZE job_origins")
	return err
}

// upgradeTerms needs no log, since a job of version 1 has one value for each attribute, and keeps it for good.
func upgradeTerms(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `
		SET LOCAL statement_timeout = 0;
		DROP INDEX IF EXISTS job_terms_pkey;
		TRUNCATE job_terms;
		ALTER TABLE job_terms ADD COLUMN spelling integer NOT NULL, ADD COLUMN name text COLLATE "C" NOT NULL;
		CREATE STATISTICS job_terms_values (dependencies, mcv) ON name, term, spelling FROM job_terms`)
	if err == nil {
		err = writeStoredTerms(ctx, tx, "attributes IS NOT NULL")
	}
	if err == nil {
		_, err = tx.Exec(ctx, strings.Join(searchIndexes, ";")+"; ANALYZE job_terms, job_origins")
	}
	return err
}

// linkOldCopies reads what each copy resubmits from the log. The operators' actions say where the copies are.
func linkOldCopies(ctx context.Context, tx pgx.Tx, log ledger.Log) error {
	const loadTimeout = 5 * time.Second // the database ends a transaction that is idle for twice as long
	found, _ := tx.Query(ctx, `
		SELECT a.stream, position FROM operator_actions a JOIN job_origins USING (position) WHERE a.type = 'JobCreated' ORDER BY position`)
	refs, err := pgx.CollectRows(found, pgx.RowToStructByName[ledger.Ref])
	if err != nil {
		return err
	}
	for some := range slices.Chunk(refs, ledger.LoadPage) {
		loading, cancel := context.WithTimeout(ctx, loadTimeout)
		loaded, err := ledger.LoadDecoded(loading, log, some)
		cancel()
		if err != nil {
			return fmt.Errorf("%w: read the resubmitted jobs: %w", generations.ErrPartlyUpgraded, err)
		}
		commits := make([]domain.Commit, len(loaded))
		for i := range loaded {
			commits[i] = loaded[i].Commit
		}
		if err := writeLinks(ctx, tx, new(rows), commits); err != nil {
			return err
		}
	}
	return nil
}

func summarizeSome(ctx context.Context, tx pgx.Tx) (more bool, err error) {
	var positions []int64
	var summaries, causes []string
	var details []*string
	var position int64
	var state domain.State
	var text string
	var detail []byte
	rows, _ := tx.Query(ctx, `FETCH 5000 FROM failed`, pgx.QueryExecModeExec)
	_, err = pgx.ForEachRow(rows, []any{&position, &state, &text, &detail}, func() error {
		summary := domain.SummaryOf(text)
		summarized, err := withSummary(detail, state, summary)
		positions = append(positions, position)
		summaries = append(summaries, summary)
		causes = append(causes, cause(summary))
		details = append(details, summarized)
		return err
	})
	if err != nil || len(positions) == 0 {
		return false, err
	}
	_, err = tx.Exec(ctx, `
		WITH summarized AS (
			SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[]) AS s (position, summary, cause, detail)
		), finished AS (
			UPDATE jobs_finished j SET error_text = j.error, error = s.summary
			FROM summarized s WHERE j.position = s.position AND j.position = ANY ($1)
		)
		UPDATE jobs_unfinished j
		SET error_text = j.error, error = s.summary, detail = s.detail, cause = CASE WHEN j.cause IS NOT NULL THEN s.cause END
		FROM summarized s WHERE j.position = s.position AND j.position = ANY ($1)`, positions, summaries, causes, details)
	return true, err
}

// withSummary adds what version 1 lacks to an unfinished job's JSON. A finished job has none.
func withSummary(detail []byte, state domain.State, summary string) (*string, error) {
	if detail == nil {
		return nil, nil
	}
	var j domain.Job
	if err := json.Unmarshal(detail, &j); err != nil {
		return nil, err
	}
	j.Summary = summary
	j.Cancelled = strings.HasPrefix(j.Error, "cancelled by ") // version 1 kept only the text
	j.Abandoned = state == domain.Failed && (strings.HasPrefix(j.Error, "taken back from agent ") || domain.SaysAbandoned(j.Error))
	detail, err := json.Marshal(&j)
	return new(string(detail)), err
}
