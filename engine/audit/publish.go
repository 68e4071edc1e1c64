package audit

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// Publisher takes checkpoints out of the operators' hands. A ledger.ColdStore is one.
type Publisher interface {
	Put(ctx context.Context, name string, data io.Reader, size int64) error
	// String says where they go, without credentials.
	String() string
}

// Publication is the report of Publish.
type Publication struct {
	To         string `json:"to"`
	File       string `json:"file"`
	Checkpoint string `json:"checkpoint"`
}

// Publish hands a checkpoint of all up to now to a publisher, under a name that has not been used before.
func (s *Sealer) Publish(ctx context.Context, to Publisher) (Publication, error) {
	const tries, timeout = 4, time.Minute
	c, err := s.Checkpoint(ctx)
	if err != nil {
		return Publication{}, err
	}
	name := fmt.Sprintf("%s-%s-%d.checkpoint", time.Now().UTC().Format("20060102T150405Z"), c.Ledger, c.Position)
	_, err = backoff.Retry(ctx, func() (struct{}, error) {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		return struct{}{}, to.Put(ctx, name, strings.NewReader(c.Text), int64(len(c.Text)))
	}, backoff.WithMaxTries(tries))
	if err != nil {
		return Publication{}, fmt.Errorf("publish a checkpoint to %s: %w", to, err)
	}
	return Publication{to.String(), name, c.Text}, nil
}
