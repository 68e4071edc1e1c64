package configuration

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/cluster/settings"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Node is a node whose configuration is to be recorded.
type Node struct {
	Name string
	// Author and Reason are what the deployer states. They are recorded only with a new version.
	Author, Reason string
	Describe       func(settings.Key) *Draft
}

// Recorder records one node's version, when that is first needed. A node may have to start
// while the ledger takes nothing, since it is through a node that a restore is recorded.
type Recorder struct {
	store   *Store
	node    Node
	turn    chan struct{} // held while recording
	version atomic.Int64
	masked  atomic.Pointer[map[string]string] // of its draft
}

// NewRecorder makes a node the one of this process.
func (s *Store) NewRecorder(node Node) *Recorder {
	r := &Recorder{store: s, node: node, turn: make(chan struct{}, 1)}
	s.own.Store(r)
	return r
}

// Version returns the node's version once that is in the ledger.
func (r *Recorder) Version(ctx context.Context) (int, error) {
	if version := r.version.Load(); version != 0 {
		return int(version), nil
	}
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	if r.version.Load() == 0 {
		version, err := r.record(ctx)
		if err != nil {
			return 0, fmt.Errorf("record the configuration: %w", err)
		}
		r.version.Store(int64(version))
	}
	return int(r.version.Load()), nil
}

func (r *Recorder) record(ctx context.Context) (version int, _ error) {
	key, err := settings.OpenKey(ctx, r.store.Pool)
	if err != nil {
		return 0, err
	}
	draft := r.node.Describe(key)
	r.masked.Store(new(draft.Masked))
	change, err := r.store.put(ctx, draft)
	if err != nil {
		return 0, err
	}
	change.Node = r.node.Name
	change.Author = r.node.Author
	change.Account = auth.Account()
	leases, err := r.store.Leases.View(ctx)
	if err != nil {
		return 0, err
	}
	var live []string
	for _, l := range leases.Leases {
		if l.Alive {
			live = append(live, l.Run)
		}
	}
	err = r.update(ctx, r.node.Reason, func(history *domain.Configurations) domain.Fact {
		version = history.Existing(&change, live)
		if version != 0 {
			return nil
		}
		version = len(history.Versions) + 1
		numbered := change
		numbered.Version = version
		return &numbered
	})
	return version, err
}

// update appends the fact that decide returns, if any, on condition that the history is still the same.
func (r *Recorder) update(ctx context.Context, reason string, decide func(*domain.Configurations) domain.Fact) error {
	view := &historyView{store: r.store}
	if err := view.Refresh(ctx, nil); err != nil {
		return err
	}
	_, err := ledger.Update(ctx, r.store.Log, view, func() (ledger.Entry, error) {
		fact := decide(view.Configurations)
		if fact == nil {
			return ledger.Entry{}, nil
		}
		event := domain.Event{Actor: domain.NodeActor(r.node.Name), Reason: reason, Fact: fact}
		return ledger.Entry{Stream: domain.ConfigurationStream, After: view.Through, Events: []domain.Event{event}}, nil
	})
	return err
}

type historyView struct {
	*domain.Configurations
	store *Store
}

func (v *historyView) Refresh(ctx context.Context, _ ledger.Log) (err error) {
	v.Configurations, err = v.store.History(ctx)
	return err
}

// put stores a draft's contents. It does so at every start, which brings back any that the database has lost.
func (s *Store) put(ctx context.Context, draft *Draft) (change domain.ConfigurationChanged, err error) {
	change = domain.ConfigurationChanged{
		Tables: map[string]domain.Content{}, Scripts: map[string]domain.Content{},
		File: domain.CleanText(draft.File), FileTime: draft.FileTime.UTC(),
	}
	for name, table := range draft.Tables {
		if change.Tables[name], err = s.putJSON(ctx, table); err != nil {
			return change, err
		}
	}
	for jobType, script := range draft.Scripts {
		if change.Scripts[jobType], err = s.putBlob(ctx, "application/octet-stream", script); err != nil {
			return change, err
		}
	}
	change.Settings, err = s.putJSON(ctx, draft.Document)
	return change, err
}

func (s *Store) putJSON(ctx context.Context, value any) (domain.Content, error) {
	data, err := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return domain.Content{}, err
	}
	return s.putBlob(ctx, "application/json", data)
}

func (s *Store) putBlob(ctx context.Context, contentType string, data []byte) (domain.Content, error) {
	content := domain.Content{Type: contentType, Size: int64(len(data)), SHA256: fmt.Sprintf("%x", sha256.Sum256(data)), In: domain.InBlob}
	return content, s.Blobs.Put(ctx, content.SHA256, bytes.NewReader(data), []uuid.UUID{domain.ConfigurationHolder})
}

// Leases wraps a store so that a run gets its lease, and with it work, only once the ledger has its version.
func (r *Recorder) Leases(store lease.Store) lease.Store { return recordingLeases{store, r} }

type recordingLeases struct {
	lease.Store
	recorder *Recorder
}

func (l recordingLeases) Renew(ctx context.Context, holder lease.Holder, length time.Duration, first bool) (lease.View, error) {
	if first {
		if err := l.recorder.recordRun(ctx, holder.Run); err != nil {
			return lease.View{}, err
		}
	}
	return l.Store.Renew(ctx, holder, length, first)
}

func (r *Recorder) recordRun(ctx context.Context, run string) error {
	version, err := r.Version(ctx)
	if err != nil {
		return err
	}
	return r.update(ctx, "", func(history *domain.Configurations) domain.Fact {
		if history.OfRun(run) != 0 {
			return nil
		}
		return &domain.NodeStarted{Node: r.node.Name, Run: run, Version: version}
	})
}

// Recording wraps a log so that this process's node accepts nothing before the ledger has its version.
func (s *Store) Recording(log ledger.Log) ledger.Log { return recordingLog{log, s} }

type recordingLog struct {
	ledger.Log
	store *Store
}

func (l recordingLog) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	if _, err := l.store.Own(ctx); err != nil {
		return nil, err
	}
	return l.Log.Append(ctx, entries)
}
