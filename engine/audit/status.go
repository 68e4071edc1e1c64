package audit

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/retry"
)

const watchEvery = 3 * time.Second

// Status is what the database says of the seals. It proves nothing.
type Status struct {
	Head       Checkpoint // zero before the first seal
	FormerKeys []string
	Refusals   []NodeRefusal // of dead nodes too
}

// NodeRefusal is why a node does not seal.
type NodeRefusal struct{ Node, Reason string }

// ReadStatus needs no key.
func ReadStatus(ctx context.Context, pool *pgxpool.Pool) (status Status, _ error) {
	var text string
	var handovers []string
	err := pool.QueryRow(ctx, `
		SELECT coalesce((SELECT note FROM jobledger.seal_head LIMIT 1), ''),
		       ARRAY(SELECT note FROM jobledger.seal_handovers ORDER BY number)`).Scan(&text, &handovers)
	if err != nil {
		return status, err
	}
	// What is not genuine is left out. The nodes' refusals tell of it.
	if head, err := parseCheckpoint(text); err == nil {
		status.Head = *head
		if c, err := readChain(head.Ledger, handovers, head.Key); err == nil {
			status.FormerKeys = c.keys[:len(c.keys)-1]
		}
	}
	rows, _ := pool.Query(ctx, `SELECT node, reason FROM jobledger.seal_refusals ORDER BY node`)
	status.Refusals, err = pgx.CollectRows(rows, pgx.RowToStructByPos[NodeRefusal])
	return status, err
}

// Watch reports until ctx ends. That also keeps a node which does not lead abreast of the seals, so that it would notice older ones.
func (s *Sealer) Watch(ctx context.Context, node string) {
	for pause := watchEvery / 16; ; pause = min(2*pause, watchEvery) {
		_ = s.Report(ctx, node) // the node's other parts tell of an outage
		if retry.Sleep(ctx, pause) != nil {
			return
		}
	}
}

// Report records for ReadStatus whether this node could sign. It writes only what has changed.
func (s *Sealer) Report(ctx context.Context, node string) error {
	return s.locked(ctx, func() error {
		head, err := s.db.head(ctx)
		if err == nil && (!s.checked || head != s.state.head.Text) {
			err = s.load(ctx)
		}
		var reason string
		if refusal, refused := errors.AsType[Refusal](err); refused {
			reason, err = refusal.Error(), nil
		}
		if err != nil || s.refusal != nil && *s.refusal == reason {
			return err
		}
		if err := s.record(ctx, node, reason); err != nil {
			return err
		}
		s.refusal = &reason
		if reason != "" {
			s.logger.Warn("this node does not seal the ledger", "cause", reason)
		}
		return nil
	})
}

func (s *Sealer) record(ctx context.Context, node, reason string) (err error) {
	if reason == "" {
		_, err = s.Pool.Exec(ctx, `DELETE FROM jobledger.seal_refusals WHERE node = $1`, node)
	} else {
		_, err = s.Pool.Exec(ctx, `INSERT INTO jobledger.seal_refusals VALUES ($1, $2) ON CONFLICT (node) DO UPDATE SET reason = $2`, node, reason)
	}
	return err
}
