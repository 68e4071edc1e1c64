package files

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/internal/redact"
)

// remedy is what makes a source take files that cannot show their own end.
const remedy = "Set marker if the sender writes one, complete: renamed if it uploads under a temporary name, " +
	"or settle to a time that is longer than any pause in an upload"

// evidence is all that is known about whether a file that has settled is whole.
type evidence struct {
	ending    ending
	writers   folder.Writers
	announced bool // by the sender, with a marker or by renaming it
	vouched   bool // by the source's own settling time
	abandoned bool // it has stayed the same for very long
}

// verdict is what becomes of a file.
type verdict uint8

const (
	whole        verdict = iota
	broken               // it is rejected
	awaitsEnd            // of its XML or JSON
	awaitsWriter         // to close it
	unproven             // nothing can show that it is whole
)

// verdict lets a sign that a file is not whole count for more than a promise that it is.
func (e evidence) verdict() verdict {
	open := e.writers == folder.OpenForWriting
	lacksEnd := e.ending == unfinished || e.ending == malformed
	switch {
	case e.ending == finished, e.ending == oneLine && !open:
		return whole
	case lacksEnd && e.abandoned:
		return broken
	case open:
		return awaitsWriter
	case e.ending == unfinished && e.announced:
		return broken
	case e.ending == unfinished:
		return awaitsEnd
	case e.announced, e.vouched, e.writers == folder.NoWriter:
		return whole
	case lacksEnd:
		return awaitsEnd
	}
	return unproven
}

// judge returns errWaiting if a file that has been read has to stay, and tells the observer why.
func (p *poller) judge(s *listedFile, writers folder.Writers) (reason, err error) {
	known := evidence{
		ending: s.ending, writers: writers,
		announced: p.opts.Renamed || p.opts.Marker != "", vouched: p.opts.Settle > 0,
		abandoned: time.Since(s.changed) >= p.longHold,
	}
	name := printable(s.Name)
	switch known.verdict() {
	case whole:
		return nil, nil
	case broken:
		if s.ending == malformed {
			return redact.Own(fmt.Errorf("it is not well-formed %s, and has stayed the same for %v", s.format, p.longHold)), nil
		}
		return redact.Own(fmt.Errorf("its %s breaks off after %d bytes. Have it sent again", s.format, s.Size)), nil
	case awaitsEnd:
		p.holdUp(s, fmt.Errorf("%s is not complete %s, and all later files wait for it. It is rejected if it stays the same for %v", name, s.format, p.longHold))
	case awaitsWriter:
		p.holdUp(s, fmt.Errorf("a program has %s open for writing, and all later files wait for it", name))
	case unproven:
		p.fail(fmt.Errorf("%s and all later files wait, since nothing shows that it is whole: it is no single XML or JSON document, and %s. %s",
			name, p.whyNoWriters(), remedy))
	}
	return nil, errWaiting
}

// holdUp reports a file that later ones wait for. Once its upload has stalled, the source is failing.
func (p *poller) holdUp(s *listedFile, why error) {
	if time.Since(s.changed) >= p.stallAfter {
		p.fail(why)
		return
	}
	p.reportWaiting(s, why)
}

func (s *Source) whyNoWriters() string {
	if !s.local {
		return "a server does not tell whether an upload has ended"
	}
	return "its writers cannot be seen, as on a network share or for another user's file"
}

// Check returns an error if the options alone show that no file could ever be known to be whole.
// Such a source still runs, and its files wait.
func (s *Source) Check() error {
	if s.opts.Renamed || s.opts.Marker != "" || s.opts.Settle > 0 || s.local && folder.SeesLocalWriters {
		return nil
	}
	for _, pattern := range s.patterns {
		if s.opts.ContentType == "" && strings.ContainsAny(path.Ext(pattern), "*?[") {
			return nil
		}
		// A name that tells nothing may be that of a file with an XML declaration.
		if formatOf(s.contentType(pattern, []byte("<?xml version=\"1.0\"?>"))) != "" {
			return nil
		}
	}
	return errors.New("its files would wait for ever, since nothing shows that they are whole: they are neither XML nor JSON, and " +
		s.whyNoWriters() + ". " + remedy)
}
