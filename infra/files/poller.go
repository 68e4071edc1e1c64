package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/internal/channel"
	"github.com/jobledger/jobledger/internal/intake"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	longestPause = 30 * time.Second // after failures
	// longHold is how long a growing file holds others back before that is reported.
	longHold = 10 * time.Minute
)

type poller struct {
	*Source
	to       intake.Receiver
	observer channel.Observer
	folder   folder.Folder        // nil while there is no connection
	seen     map[string]*sighting // by path
	made     map[string]bool      // the subfolders that this round has made sure of
}

// sighting is a file as the listings have shown it. Waits go by this process's
// own clock, so a server's may be wrong.
type sighting struct {
	folder.Entry
	moving    bool      // it lies in movingFolder
	rank      time.Time // its time when it was first seen, so that it keeps its place as it grows
	firstSeen time.Time
	changed   time.Time
	misses    int // how often it was listed like this and then not found so
}

func (s *sighting) path() string {
	if s.moving {
		return path.Join(movingFolder, s.Name)
	}
	return s.Name
}

func (p *poller) run(ctx context.Context) {
	defer p.disconnect()
	pause := p.opts.Every
	for {
		err := p.round(ctx)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			p.observer.Failing(err)
			p.disconnect()
			pause = max(min(2*pause, longestPause), p.opts.Every)
		default:
			p.observer.Healthy()
			pause = p.opts.Every
		}
		if retry.Sleep(ctx, pause) != nil {
			return
		}
	}
}

func (p *poller) disconnect() {
	if p.folder != nil {
		p.folder.Close()
		p.folder = nil
	}
}

// round takes all that one listing shows to be ready, which makes a backlog take linear time.
func (p *poller) round(ctx context.Context) error {
	began := time.Now()
	entries, err := p.list(ctx)
	if err != nil {
		return err
	}
	var moving []folder.Entry
	p.made = map[string]bool{}
	if slices.ContainsFunc(entries, func(e folder.Entry) bool { return e.Name == movingFolder }) {
		if moving, err = p.folder.List(movingFolder, p.wants); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("list %s: %w", movingFolder, err)
		}
		p.made[movingFolder] = true
	}
	ready, held := p.ready(p.note(entries, moving), entries, began)
	err = p.take(ctx, ready)
	if p.made[movingFolder] {
		_ = p.folder.RemoveFolder(movingFolder) // it stays if it is not empty
	}
	if errors.Is(err, errChanged) {
		return nil
	}
	return cmp.Or(err, held)
}

// list connects afresh if the connection has gone, as servers close idle ones.
func (p *poller) list(ctx context.Context) (entries []folder.Entry, err error) {
	if p.folder != nil {
		if entries, err = p.folder.List(".", p.wants); err == nil {
			return entries, nil
		}
		p.disconnect()
	}
	if p.folder, err = p.open(ctx); err != nil {
		return nil, err
	}
	if entries, err = p.folder.List(".", p.wants); err != nil {
		return nil, fmt.Errorf("list the folder: %w", err)
	}
	return entries, nil
}

// note takes in the listings, and gives their messages in the order in which to take them.
func (p *poller) note(entries, moving []folder.Entry) (line []*sighting) {
	now, before := time.Now(), p.seen
	p.seen = make(map[string]*sighting, len(before))
	for i, e := range slices.Concat(moving, entries) {
		if e.Kind == folder.Subfolder || !p.wants(e.Name) {
			continue
		}
		s := &sighting{Entry: e, moving: i < len(moving), rank: e.Modified, firstSeen: now, changed: now}
		if known := before[s.path()]; known != nil && known.Same(e) {
			s = known
		} else if known != nil {
			s.rank, s.firstSeen = known.rank, known.firstSeen
		}
		p.seen[s.path()], line = s, append(line, s)
	}
	slices.SortFunc(line, func(a, b *sighting) int {
		switch {
		case a.moving && !b.moving:
			return -1
		case b.moving && !a.moving:
			return 1
		}
		return cmp.Or(a.rank.Compare(b.rank), cmp.Compare(a.Name, b.Name))
	})
	return line
}

// ready gives the files that are complete, up to the first that may still grow.
func (p *poller) ready(line []*sighting, entries []folder.Entry, listed time.Time) (ready []*sighting, held error) {
	present := map[string]bool{}
	if p.opts.Marker != "" {
		for _, e := range entries {
			present[e.Name] = true
		}
	}
	for _, s := range line {
		if listed.Sub(s.changed) < p.opts.Settle {
			if limit := longHold + p.opts.Settle; listed.Sub(s.firstSeen) > limit && s.changed.Sub(s.firstSeen) > limit {
				held = fmt.Errorf("%s has been growing for over %v, and all later files wait for it", printable(s.Name), longHold)
			}
			break
		}
		if s.misses < maxMisses && (p.opts.Marker == "" || s.moving || present[s.Name+p.opts.Marker]) {
			ready = append(ready, s)
		}
	}
	return ready, held
}
