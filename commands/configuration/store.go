package configuration

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Store is a ledger's versions. Its methods are safe for concurrent use.
type Store struct {
	Log    ledger.Log
	Blobs  ledger.Blobs
	Leases lease.Store
	Pool   *pgxpool.Pool // has the key of the fingerprints

	history atomic.Pointer[domain.Configurations]
	own     atomic.Pointer[Recorder]
}

// History returns all versions, and which run works under which. It takes a query, so ask once for many attempts.
func (s *Store) History(ctx context.Context) (*domain.Configurations, error) {
	known := s.history.Load()
	if known == nil {
		known = new(domain.Configurations)
	}
	var news []domain.Commit
	for commit, err := range ledger.Stream(ctx, s.Log, domain.ConfigurationStream, known.Through) {
		if err != nil {
			return nil, err
		}
		news = append(news, commit)
	}
	if len(news) > 0 {
		known = known.With(news...)
		s.history.Store(known)
	}
	return known, nil
}

// Own returns the version of this process's node, having recorded it if need be. It is zero if there is no node.
func (s *Store) Own(ctx context.Context) (int, error) {
	if own := s.own.Load(); own != nil {
		return own.Version(ctx)
	}
	return 0, nil
}

// Document reads a version's settings.
func (s *Store) Document(ctx context.Context, version domain.Configuration) (document Document, _ error) {
	err := s.decode(ctx, version.Settings, &document)
	if err != nil {
		return document, fmt.Errorf("the settings of configuration %d: %w", version.Version, err)
	}
	return document, nil
}

// table reads one of a version's tables. One that the version lacks is empty.
func (s *Store) table(ctx context.Context, version *domain.ConfigurationChanged, name string) (table Table, _ error) {
	content, found := version.Tables[name]
	if !found {
		return table, nil
	}
	if err := s.decode(ctx, content, &table); err != nil {
		return table, fmt.Errorf("the table %s of configuration %d: %w", name, version.Version, err)
	}
	return table, nil
}

func (s *Store) decode(ctx context.Context, content domain.Content, to any) error {
	data, err := ledger.ReadContent(ctx, s.Blobs, content, nil)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, to)
}
