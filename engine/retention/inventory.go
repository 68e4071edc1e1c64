package retention

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// inventory is the cold files as the store, the ledger and the catalog know them.
// A file goes into the three in that order.
type inventory struct {
	*Tasks
	files   []history.Listed
	last    domain.Position // of the latest JobsColdStored
	missing []history.Listed
	strays  []string // in the store, and not in the ledger
	resumed int
}

// takeInventory first brings the catalog up to the ledger.
func (t *Tasks) takeInventory(ctx context.Context) (_ *inventory, err error) {
	s := &inventory{Tasks: t}
	if s.files, err = t.history.Files(ctx); err != nil {
		return nil, err
	}
	if len(s.files) > 0 {
		s.last = s.files[len(s.files)-1].Event
	}
	stored, err := t.history.Stored(ctx)
	if err != nil {
		return nil, err
	}
	for _, file := range s.files {
		if _, there := slices.BinarySearch(stored, file.Name); !there {
			s.missing = append(s.missing, file)
		}
	}
	if err := s.catalogue(ctx); err != nil {
		return nil, err
	}
	known := map[string]bool{}
	for _, file := range s.files {
		known[file.Name] = true
	}
	_, err = ledger.EachFact(ctx, t.live, domain.RestoreStream, 0, func(_ domain.Position, restored *domain.LedgerRestored) error {
		for _, name := range restored.Unusable {
			known[name] = true
		}
		return nil
	})
	s.strays = slices.DeleteFunc(stored, func(name string) bool { return known[name] })
	return s, err
}

// catalogue indexes the files that the ledger records and the catalog lacks.
func (s *inventory) catalogue(ctx context.Context) (err error) {
	s.last, err = ledger.EachFact(ctx, s.live, domain.ColdStream, s.last, func(at domain.Position, stored *domain.JobsColdStored) error {
		file, err := s.history.Inspect(ctx, stored.File)
		if err != nil {
			return err
		}
		file.Recovered = stored.Recovered
		s.last = at
		s.resumed++
		return s.index(ctx, file)
	})
	return err
}

func (s *inventory) index(ctx context.Context, file *history.File) error {
	s.files = append(s.files, history.Listed{Event: s.last, Name: file.File, SHA256: file.SHA256, Live: file.Commits - file.Recovered})
	return s.history.Index(ctx, s.last, file)
}

// add records a file that has been read back.
func (s *inventory) add(ctx context.Context, r domain.Request, file *history.File) (err error) {
	if s.last, err = s.record(ctx, domain.ColdStream, s.last, r, new(file.JobsColdStored)); err != nil {
		return err
	}
	return s.index(ctx, file)
}

// completeInventory takes inventory for a task that needs the store complete.
func (t *Tasks) completeInventory(ctx context.Context, r domain.Request) (*inventory, error) {
	s, err := t.takeInventory(ctx)
	if err != nil {
		return nil, err
	}
	if len(s.missing) > 0 {
		return nil, t.history.Missing(s.missing[0].Name)
	}
	_, err = s.adopt(ctx, r)
	return s, err
}

// adopt records the files that an interrupted run left, so that their commits are not
// copied twice. It returns those that are damaged, on which nothing has ever relied.
func (s *inventory) adopt(ctx context.Context, r domain.Request) (damaged []string, err error) {
	for _, name := range s.strays {
		file, evidence, err := s.examine(ctx, name)
		switch {
		case err != nil:
			return nil, err
		case evidence != "":
			return nil, fmt.Errorf("%w: %s. Restart the nodes, and run the task recover", ledger.ErrRewound, evidence)
		case file == nil:
			damaged = append(damaged, name)
		default:
			if err := s.add(ctx, r, file); err != nil {
				return nil, err
			}
			s.resumed++
		}
	}
	return damaged, nil
}

// examine reads a stray file. It returns evidence if the file shows that the ledger was restored, and no file if it is damaged.
func (s *inventory) examine(ctx context.Context, name string) (_ *history.File, evidence string, err error) {
	head, err := s.live.Head(ctx)
	if err != nil {
		return nil, "", err
	}
	if reached := history.HeadOf(name); reached > head {
		return nil, fmt.Sprintf("it ends at position %d, and the cold file %s was written at %d", head, name, reached), nil
	}
	file, err := s.history.Inspect(ctx, name)
	if errors.Is(err, history.ErrDamaged) {
		return nil, "", nil
	}
	if err != nil {
		return nil, "", err
	}
	_, clashing, err := s.history.Compare(ctx, file, head)
	if clashing > 0 {
		evidence = fmt.Sprintf("it lacks %d commits of the cold file %s", clashing, name)
	}
	return file, evidence, err
}
