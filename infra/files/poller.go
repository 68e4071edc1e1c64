package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/retry"
)

const longestPause = 30 * time.Second // after failures

type poller struct {
	*Source
	to       intake.Receiver
	observer channels.Observer
	folder   folder.Folder          // nil while there is no connection
	seen     map[string]*listedFile // by path
	strays   map[string]stray       // by name

	made  map[string]error // what came of this round's making sure of subfolders
	stuck error            // the first file of this round that will not move without an operator
}

// listedFile is a file as the listings have shown it. Waits go by this process's
// own clock, so a server's may be wrong.
type listedFile struct {
	folder.Entry
	path      string    // its name, unless it is on its way out
	rank      time.Time // its time when it was first seen, so that it keeps its place as it grows
	firstSeen time.Time
	changed   time.Time
	marker    string // the name of its marker, if that is there
	misses    int    // how often it was listed like this and then not found so
	told      string // why it waits, as the observer was last told

	// What its bytes showed, so that a file that waits is not fetched in every round.
	examined bool
	format   string
	ending   ending
}

func (s *listedFile) moving() bool { return s.path != s.Name }

// Run polls until ctx ends. It outlasts every failure, and tells the observer of it.
func (s *Source) Run(ctx context.Context, to intake.Receiver, observer channels.Observer) {
	p := &poller{Source: s, to: to, observer: observer}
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
		case p.stuck != nil:
			p.observer.Failing(p.stuck)
			pause = p.opts.Every
		default:
			p.observer.Healthy()
			pause = p.opts.Every
		}
		if retry.Sleep(ctx, pause) != nil {
			return
		}
	}
}

// fail makes the source show as failing after this round, though it goes on looking at its usual pace.
func (p *poller) fail(why error) { p.stuck = cmp.Or(p.stuck, redact.Own(why)) }

// reportWaiting tells the observer once why a file waits.
func (p *poller) reportWaiting(s *listedFile, why error) {
	if s.told != why.Error() {
		s.told = why.Error()
		p.observer.Waiting(redact.Own(why))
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
	p.made, p.stuck = map[string]error{}, nil
	moving, err := p.listMoving(entries)
	if err != nil {
		return redact.Prefix("list "+movingFolder, err)
	}
	line := p.note(entries, moving)
	markers := p.markers(line, entries)
	p.noteStrays(entries, markers)
	err = p.take(ctx, p.ready(line, markers, began))
	if failure, tried := p.made[movingFolder]; tried && failure == nil {
		_ = p.folder.RemoveFolder(movingFolder) // it stays if it is not empty
	}
	if errors.Is(err, errChanged) || errors.Is(err, errWaiting) {
		return nil
	}
	return err
}

// listMoving returns what an interrupted round has left in movingFolder.
func (p *poller) listMoving(entries []folder.Entry) ([]folder.Entry, error) {
	if !slices.ContainsFunc(entries, func(e folder.Entry) bool { return e.Name == movingFolder }) {
		return nil, nil
	}
	if err := p.ensure(movingFolder); err != nil {
		return nil, err
	}
	moving, err := p.folder.List(movingFolder, p.wants)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return moving, err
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
		return nil, redact.Prefix("list the folder", err)
	}
	return entries, nil
}

// note takes in the listings, and returns their messages in the order in which to take them.
func (p *poller) note(entries, moving []folder.Entry) (line []*listedFile) {
	now, before := time.Now(), p.seen
	p.seen = make(map[string]*listedFile, len(before))
	for i, e := range slices.Concat(moving, entries) {
		if e.Kind == folder.Subfolder || !p.wants(e.Name) {
			continue
		}
		s := &listedFile{Entry: e, path: e.Name, rank: e.Modified, firstSeen: now, changed: now}
		if i < len(moving) {
			s.path = path.Join(movingFolder, e.Name)
		} else {
			s.Name = strings.TrimPrefix(e.Name, movingPrefix)
		}
		if known := before[s.path]; known != nil && known.Same(e) {
			s = known
		} else if known != nil {
			s.rank, s.firstSeen = known.rank, known.firstSeen
		}
		p.seen[s.path] = s
		line = append(line, s)
	}
	slices.SortFunc(line, inOrder)
	return line
}

// ready returns the files that have settled and have their markers, up to the first that may still grow.
func (p *poller) ready(line []*listedFile, markers map[string]string, listed time.Time) (ready []*listedFile) {
	var unmarked *listedFile
	for _, s := range line {
		if listed.Sub(s.changed) < p.settle {
			if s.changed.Sub(s.firstSeen) > p.longHold+p.settle {
				p.fail(fmt.Errorf("%s has been growing for over %v, and all later files wait for it", printable(s.Name), p.longHold))
			}
			break
		}
		s.marker = markers[s.Name]
		switch {
		case s.misses >= maxMisses:
			p.fail(fmt.Errorf("%s is listed, but cannot be fetched by that name and size. It stays where it is, and later files pass it; rename it", printable(s.Name)))
		case p.opts.Marker != "" && s.marker == "" && !s.moving():
			unmarked = cmp.Or(unmarked, s)
		default:
			ready = append(ready, s)
		}
	}
	if unmarked != nil {
		p.reportWaiting(unmarked, fmt.Errorf("%s waits for its marker %s", printable(unmarked.Name), printable(unmarked.Name+p.opts.Marker)))
	}
	return ready
}
