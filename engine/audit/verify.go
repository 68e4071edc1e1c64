package audit

import (
	"context"
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// verifier goes through the seals and the ledger side by side.
type verifier struct {
	Source
	*Report
	trust  Trust
	head   *Checkpoint
	seals  *sealReader
	purges purges
	gone   removals

	goodBlobs map[string]bool
	recovered map[string]int // commits by file
	reached   domain.Position
	// missing is the present run of sealed commits that are not there.
	missing             struct{ first, last entry }
	missingCount        int64
	unsealed, forgotten int64
}

// Verify checks a whole ledger against its seals: every commit, payload, result,
// log, purge and cold file. It writes nothing, needs no private key, and may run
// beside nodes. An error means that it could not look, not that something differs.
func Verify(ctx context.Context, source Source, trust Trust) (*Report, error) {
	v := &verifier{
		Source: source, Report: newReport(), trust: trust, goodBlobs: map[string]bool{}, recovered: map[string]int{},
		gone: removals{map[domain.Position]*removal{}, map[string]*removal{}},
	}
	v.Report.Ledger = source.Ledger
	if err := v.open(ctx); err != nil {
		return nil, err
	}
	end, err := v.History.Head(ctx)
	if err == nil {
		err = v.History.Walk(ctx, 0, end, func(commits []history.Entry) error { return v.visit(ctx, commits) })
	}
	if err == nil {
		_, err = v.expect(ctx, math.MaxUint64)
	}
	v.reportMissing()
	if err == nil {
		for file, commits := range v.recovered {
			v.gone.excuse(file, commits)
		}
		v.seals.finish(trust.Checkpoint)
		err = v.checkPurges(ctx)
	}
	switch {
	case isColdFault(err):
		v.differ(Difference{}, "%v", err)
		v.unproved("Anything after position %d: the check ended at the cold file that cannot be read.", v.reached)
	case err != nil && (v.DifferenceCount == 0 || ctx.Err() != nil):
		return nil, err
	case err != nil:
		v.unproved("Anything after position %d: %v.", v.reached, err)
	}
	if v.unsealed > 0 {
		v.unproved("The unsealed tail: %s after position %d, which no node has signed yet.", counted(v.unsealed, "commit"), v.head.Position)
	}
	if v.forgotten > 0 {
		v.unproved("The contents of %s, forgotten as archive: false asks. Only the fingerprints are left.", counted(v.forgotten, "commit"))
	}
	return v.Report, nil
}

func (v *verifier) open(ctx context.Context) error {
	tables, err := v.store().read(ctx, 0)
	if err != nil {
		return err
	}
	v.head, v.purges.Source = new(Checkpoint), v.Source
	switch head, err := parseCheckpoint(tables.head); {
	case tables.head == "" && len(tables.roots) == 0 && len(tables.open) == 0:
		v.differ(Difference{}, "the ledger has no seals: they have been removed, or no node with an audit key has led it yet")
		v.purges.began = math.MaxInt64
	case err != nil:
		v.differ(Difference{}, "the signed head of the seals is missing or not genuine")
	default:
		if head.Ledger != v.Source.Ledger {
			v.differ(Difference{}, "the seals are those of the ledger %s, and the database says that it is %s", head.Ledger, v.Source.Ledger)
		}
		v.head, v.purges.began, v.purges.keys = head, head.began, v.judgeKeys(head, tables.handovers, v.trust)
	}
	v.seals = &sealReader{db: v.store(), report: v.Report, head: v.head, keys: v.purges.keys, tables: tables}
	return nil
}

func (v *verifier) visit(ctx context.Context, commits []history.Entry) error {
	var contents []pending
	var cold []*history.Entry
	for i := range commits {
		c := &commits[i]
		place := Difference{Position: c.Position, Stream: c.Stream, File: c.File}
		var commit domain.Commit
		var unreadable error
		v.gone.add(c)
		if c.Place == history.Forgotten {
			v.forgotten++
		} else if commit, unreadable = c.Decode(); unreadable == nil && len(commit.Events) > 0 {
			place.Job = commit.Events[0].Job
		}
		sealed, err := v.expect(ctx, c.Position)
		if err != nil {
			return err
		}
		if !v.compare(c, sealed, place) {
			continue
		}
		if unreadable != nil {
			return unreadable
		}
		if c.Place == history.Cold {
			cold = append(cold, c)
		}
		for _, content := range contentsOf(commit.Events) {
			contents = append(contents, pending{content, place})
		}
		if err := v.checkEvents(ctx, commit, sealed != nil); err != nil {
			return err
		}
	}
	if err := v.checkListed(ctx, cold); err != nil {
		return err
	}
	err := v.checkContents(ctx, contents)
	if err == nil {
		v.reached = commits[len(commits)-1].Position
	}
	return err
}

// checkListed makes sure that cold commits are also found by their streams, which a walk of the whole ledger does not need.
func (v *verifier) checkListed(ctx context.Context, cold []*history.Entry) error {
	unlisted, err := v.History.Unlisted(ctx, cold)
	for _, c := range unlisted {
		v.differ(Difference{Position: c.Position, Stream: c.Stream, File: c.File},
			"this commit has been hidden from its stream's history: the table cold_streams does not list it")
	}
	return err
}

// compare reports whether nothing speaks against a commit.
func (v *verifier) compare(c *history.Entry, sealed *entry, place Difference) bool {
	switch {
	case sealed == nil && c.Position > v.head.Position:
		v.unsealed++
	case sealed == nil && (v.lostInRestore(c.Position) || v.seals.doubts(c.Position)):
	case sealed == nil:
		v.differ(place, "this commit has been inserted: no seal lists it")
		return false
	case sealed.stream != c.Stream:
		v.differ(place, "this commit has been changed or moved: the one that was sealed here belongs to the stream %q", sealed.stream)
		return false
	case sealed.hash != c.Hash():
		v.differ(place, "this commit has been changed or moved: it is not the one that was sealed here")
		return false
	default:
		v.Commits++
	}
	return true
}

func (v *verifier) checkEvents(ctx context.Context, commit domain.Commit, sealed bool) error {
	for _, e := range commit.Events {
		switch fact := e.Fact.(type) {
		case *domain.JobCreated:
			if sealed {
				v.Jobs++
			}
		case *domain.JobsColdStored:
			if fact.Recovered > 0 {
				v.recovered[fact.File] += fact.Recovered
			}
			if err := v.History.CheckFile(ctx, fact.File, fact.SHA256); isColdFault(err) {
				v.differ(Difference{Position: commit.Position, Stream: commit.Stream, File: fact.File}, "%v", err)
			} else if err != nil {
				return err
			} else {
				v.ColdFiles++
			}
		}
	}
	return nil
}

// expect returns the entry that was sealed at a position, or nil. Those before it are missing.
func (v *verifier) expect(ctx context.Context, position domain.Position) (*entry, error) {
	for {
		e, err := v.seals.peek(ctx)
		if err != nil || e == nil || e.position > position {
			v.reportMissing()
			return nil, err
		}
		v.seals.skip()
		if e.position == position {
			v.reportMissing()
			return e, nil
		}
		if v.lostInRestore(e.position) {
			continue
		}
		// A few are named one by one. A long run, such as a tail that was cut off, is named by its ends.
		v.missingCount++
		if v.missingCount <= namedInRun {
			v.differ(placeOf(e), "this commit has been removed: it was sealed, and is neither in the log nor in cold storage")
			continue
		}
		v.missing.last = *e
		if v.missingCount == namedInRun+1 {
			v.missing.first = *e
		}
	}
}

const namedInRun = 10

func (v *verifier) reportMissing() {
	if v.missingCount > namedInRun {
		v.differ(placeOf(&v.missing.first), "%d more commits have been removed, from this one through position %d", v.missingCount-namedInRun, v.missing.last.position)
	}
	v.missingCount = 0
}

func placeOf(e *entry) Difference {
	place := Difference{Position: e.position, Stream: e.stream}
	if domain.IsUnitStream(e.stream) {
		place.Job, _ = uuid.Parse(e.stream[max(len(e.stream)-36, 0):]) // without it, the stream tells enough
	}
	return place
}

// lostInRestore excuses a commit, unless the auditor's checkpoint vouches for it.
func (v *verifier) lostInRestore(position domain.Position) bool {
	w, restored := v.head.window(position)
	c := v.trust.Checkpoint
	return restored && (c == nil || position > c.Position || slices.Contains(c.Restores, w))
}
