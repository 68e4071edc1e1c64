package audit

import (
	"context"
	"errors"
	"slices"
	"time"
)

// Rotate adds a key to the key file and hands over to it. Lost says that the present key is gone:
// the key that this node has then takes over without its signature, and auditors must be told.
func (s *Sealer) Rotate(ctx context.Context, actor string, lost bool) error {
	if lost {
		return s.locked(ctx, func() error { return s.takeOver(ctx, actor) })
	}
	if _, _, err := s.closed(ctx); err != nil {
		return err
	}
	return s.locked(ctx, func() error {
		// The key is on disk before the ledger names it, so a crash in between leaves only a spare.
		successor, err := s.successor()
		if err != nil {
			return err
		}
		return s.extend(ctx, func(next *step) error { return next.handOver(new(next.key), successor, actor) })
	})
}

func (s *Sealer) successor() (key, error) {
	if s.keys.File == "" {
		return key{}, refuse("this node has its audit key as a text, so it has nowhere to keep a new one. Rotate on a node that has a key file")
	}
	k, err := addKey(s.keys.File)
	if err != nil {
		return k, Refusal{err}
	}
	s.ring = append(s.ring, k)
	return k, nil
}

func (s *Sealer) takeOver(ctx context.Context, actor string) error {
	for {
		seen := s.headFile.recall(s.Ledger)
		st, err := readState(ctx, s.db, s.Ledger, tree{})
		if err != nil {
			return err
		}
		if _, err := s.keyFor(st.head.Key); err == nil {
			return refuse("this node has the present audit key, so it is not lost. Rotate without --lost")
		}
		if err := s.checkPast(ctx, st, seen); err != nil {
			return err
		}
		// The node's own key serves, which its peers may have already.
		own, err := s.keyFor("")
		if err != nil {
			return err
		}
		s.state = st
		next := st.step(own)
		if err := next.handOver(nil, own, actor); err != nil {
			return err
		}
		if err := s.write(ctx, next); !errors.Is(err, errOvertaken) {
			return err
		}
	}
}

func (s *step) handOver(from *key, to key, actor string) (err error) {
	if err := s.close(); err != nil {
		return err
	}
	if s.handover, err = s.chain.handOver(s.head.Ledger, from, to, actor, time.Now()); err != nil {
		return err
	}
	s.key = to
	s.chain, err = readChain(s.head.Ledger, append(slices.Clip(s.chain.handovers), s.handover), to.public)
	return err
}
