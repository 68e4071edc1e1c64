package esdb

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg"
)

const identityStream = "jobledger-identity"

// store is the one event of the identity stream, which ties a store and a database to each other.
type store struct {
	ID       uuid.UUID       `json:"store"`
	Database uuid.UUID       `json:"database"`
	origin   domain.Position // of that event; all commits lie after it
}

var errOtherStore = errors.New("this database keeps its log in another EventStoreDB or namespace, or the store was emptied. Correct --ledger, or restore the store")

// bind ties an unused store and database to each other, and refuses any other pair.
func (l *eventLog) bind(ctx context.Context, config client.Configuration, database uuid.UUID) error {
	var bound *uuid.UUID
	var seen progress
	err := l.pool.QueryRow(ctx, `SELECT id, position, stream, revision, at FROM jobledger.esdb_store`).
		Scan(&bound, &seen.position, &seen.stream, &seen.revision, &seen.at)
	if err != nil {
		return fmt.Errorf("read which EventStoreDB this database belongs to: %w", err)
	}
	// Any read finds the leader.
	unvetted := newClients(config, func(ctx context.Context, c *client.Client) error {
		_, err := l.readStore(ctx, c)
		return err
	})
	defer unvetted.close()
	err = unvetted.do(ctx, func(ctx context.Context, c *client.Client) (err error) {
		if l.store, err = l.readStore(ctx, c); err != nil || l.store.ID != uuid.Nil || bound != nil {
			return err
		}
		l.store, err = l.claimStore(ctx, c, database)
		return err
	})
	switch {
	case err != nil:
		return fmt.Errorf("open the ledger: %w", err)
	case l.store.ID == uuid.Nil:
		return errOtherStore
	case l.store.Database != database:
		return fmt.Errorf("this EventStoreDB holds the log of another database (ledger %s; this one is %s). Correct --database or --ledger, or add namespace=NAME to the ledger's URL",
			l.store.Database, database)
	case bound == nil:
		err = pg.Durably(ctx, l.pool, func(tx pgx.Tx) error {
			return tx.QueryRow(ctx, `UPDATE jobledger.esdb_store SET id = coalesce(id, $1) RETURNING id`, l.store.ID).Scan(&bound)
		})
		if err != nil {
			return fmt.Errorf("record which EventStoreDB this database belongs to: %w", err)
		}
	}
	if *bound != l.store.ID {
		return errOtherStore
	}
	steps, err := l.loadSteps(ctx, seen.position)
	l.tail = newTail(seen, steps)
	return err
}

func (l *eventLog) readStore(ctx context.Context, c *client.Client) (s store, err error) {
	first, err := readOne(ctx, c, l.format.prefix+identityStream, client.Forwards, client.Start{})
	if err != nil || first == nil {
		return s, err
	}
	if json.Unmarshal(first.Data, &s) != nil || s.ID == uuid.Nil {
		return s, refusal{fmt.Errorf("the stream %q was not written by Jobledger", first.StreamID)}
	}
	s.origin = domain.Position(first.Position.Commit)
	return s, nil
}

// claimStore returns the identity of whichever node came first.
func (l *eventLog) claimStore(ctx context.Context, c *client.Client, database uuid.UUID) (store, error) {
	data, err := json.Marshal(store{ID: uuid.New(), Database: database})
	if err != nil {
		return store{}, err
	}
	_, err = c.AppendToStream(ctx, l.format.prefix+identityStream, client.AppendToStreamOptions{ExpectedRevision: client.NoStream{}},
		client.EventData{EventType: "LedgerCreated", ContentType: client.ContentTypeJson, Data: data})
	if err != nil && !hasCode(err, client.ErrorCodeWrongExpectedVersion) {
		return store{}, err
	}
	s, readErr := l.readStore(ctx, c)
	if readErr == nil && s.ID == uuid.Nil {
		return s, errors.New("another node is setting the store up") // its write is not readable yet
	}
	return s, readErr
}

// recognize vets a new connection: the store is ours, and still has the latest commit that was seen in it.
func (l *eventLog) recognize(ctx context.Context, c *client.Client) error {
	seen := l.tail.progress()
	s, err := l.readStore(ctx, c)
	switch {
	case err != nil:
		return err
	case s.ID != l.store.ID:
		return refusal{fmt.Errorf("%w: %w", ledger.ErrRewound, errOtherStore)}
	case seen.position == 0:
		return nil
	}
	stream := l.format.prefix + seen.stream
	latest, err := readOne(ctx, c, stream, client.Backwards, client.Revision(uint64(seen.revision)))
	if err != nil || latest != nil && domain.Position(latest.Position.Commit) == seen.position {
		return err
	}
	if cut, err := readMetadata(ctx, c, stream); err != nil || cut.Before > seen.revision {
		return err
	}
	return refusal{fmt.Errorf("%w: EventStoreDB no longer has the commit at position %d of stream %q. Restore PostgreSQL from a backup that is older than that of EventStoreDB, and run the task recover",
		ledger.ErrRewound, seen.position, stream)}
}
