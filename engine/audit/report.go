package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// maxDifferences is how many a report lists. It counts the rest.
const maxDifferences = 100

// Trust is what an auditor brings along.
type Trust struct {
	Checkpoint *Checkpoint
	PublicKey  string
	// OwnKeys is the installation's public keys, oldest first. They serve if there is nothing else.
	OwnKeys []string
}

// Report is the outcome of a verification. It has passed if DifferenceCount is zero.
type Report struct {
	Ledger        uuid.UUID       `json:"ledger"`
	Queue         string          `json:"queue,omitempty"` // of a bundle
	PublicKey     string          `json:"publicKey,omitempty"`
	SealedThrough domain.Position `json:"sealedThrough,string"`
	SealedAt      time.Time       `json:"sealedAt,omitzero"`

	// Of a bundle with related queues: the other queues that it holds, and those that its flows reach and it does not hold.
	Related []string `json:"related,omitempty"`
	LeftOut []string `json:"leftOut,omitempty"` // other objects share them
	Absent  []string `json:"absent,omitempty"`  // the flows' jobs in them are forgotten, or did not exist yet

	// What was found to be as it was sealed.
	Commits   int64 `json:"commits"`
	Jobs      int64 `json:"jobs"`
	Contents  int64 `json:"contents"`
	ColdFiles int64 `json:"coldFiles"`
	Purges    int64 `json:"purges"`

	DifferenceCount int64        `json:"differenceCount"`
	Differences     []Difference `json:"differences"`
	Unproved        []string     `json:"unproved"`
	// Failure is why the export of a bundle broke off, as its last line says.
	Failure string `json:"-"`
}

func newReport() *Report { return &Report{Differences: []Difference{}, Unproved: []string{}} }

// Difference is something that is not as it was signed, with as much of its place as is known.
type Difference struct {
	Position domain.Position `json:"position,omitzero,string"`
	Stream   string          `json:"stream,omitempty"`
	Job      uuid.UUID       `json:"job,omitzero"`
	File     string          `json:"file,omitempty"`
	What     string          `json:"what"`
}

func (d Difference) String() string {
	var place []string
	if d.Position != 0 {
		place = append(place, fmt.Sprintf("position %d", d.Position))
	}
	if d.Stream != "" {
		place = append(place, fmt.Sprintf("stream %q", d.Stream))
	}
	if d.Job != uuid.Nil {
		place = append(place, "job "+d.Job.String())
	}
	if d.File != "" {
		place = append(place, "file "+d.File)
	}
	if len(place) == 0 {
		return d.What
	}
	return strings.Join(place, ", ") + ": " + d.What
}

func counted(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (r *Report) differ(place Difference, format string, args ...any) {
	r.DifferenceCount++
	if len(r.Differences) < maxDifferences {
		place.What = fmt.Sprintf(format, args...)
		r.Differences = append(r.Differences, place)
	}
}

func (r *Report) unproved(format string, args ...any) {
	r.Unproved = append(r.Unproved, fmt.Sprintf(format, args...))
}

// judgeKeys holds a head and its keys against what the auditor trusts, and returns the keys.
func (r *Report) judgeKeys(head *Checkpoint, handovers []string, trust Trust) chain {
	r.PublicKey, r.SealedThrough, r.SealedAt = head.Key, head.Position, head.At
	keys, err := readChain(head.Ledger, handovers, head.Key)
	if err != nil {
		r.differ(Difference{}, "%v", err)
		keys = chain{keys: []string{head.Key}}
	}
	anchor := trust.PublicKey
	if c := trust.Checkpoint; c != nil {
		if anchor != "" && !slices.Contains(keys.keys, c.Key) {
			r.differ(Difference{}, "the checkpoint is signed by the key %s, which has never signed these seals", c.Key)
		}
		anchor = cmp.Or(anchor, c.Key)
	}
	for _, own := range slices.Backward(trust.OwnKeys) {
		if anchor == "" && slices.Contains(keys.keys, own) {
			anchor = own
		}
	}
	if anchor == "" && len(trust.OwnKeys) > 0 {
		anchor = trust.OwnKeys[len(trust.OwnKeys)-1]
	}
	if anchor == "" {
		r.unproved("Whose key signed all this: compare it with the one you were given, or use --public-key or --checkpoint.")
	} else if err := keys.trustedFrom(anchor); err != nil {
		r.differ(Difference{}, "%v", err)
	}
	for _, w := range head.Restores {
		r.unproved("Anything about positions %d to %d: the ledger records that it went back to a backup there.", w.After+1, w.Through)
	}
	return keys
}

// judgeCheckpoint holds the seals against the auditor's checkpoint.
func (r *Report) judgeCheckpoint(seals *tree, c *Checkpoint) {
	switch {
	case c == nil:
		r.unproved("That this is the history which was signed earlier, and no older or rewritten one: that takes --checkpoint.")
	case c.Ledger != r.Ledger:
		r.differ(Difference{}, "the checkpoint is of the ledger %s, and this is the ledger %s", c.Ledger, r.Ledger)
	case c.seals > seals.size && r.Queue != "":
		r.differ(Difference{}, "the checkpoint covers positions through %d, and the bundle ends at %d. Export it again", c.Position, r.SealedThrough)
	case c.seals > seals.size:
		r.differ(Difference{Position: c.Position}, "the checkpoint covers %d commits through this position, in %d seals, and only %d seals are left: the end has been cut off",
			c.Commits, c.seals, seals.size)
	case !seals.holds(c):
		r.differ(Difference{Position: c.Position}, "the history through this position is not the one that the checkpoint of %s signs", c.At.Format(time.RFC3339))
	}
}

// AddLosses adds what the ledger has lost to a report. Seals cannot show that, since they may
// have been lost with it. A loss fails the verification until it has been recorded.
func (r *Report) AddLosses(ctx context.Context, h *history.History) error {
	pending, err := h.Unrecorded(ctx)
	if err != nil {
		return err
	}
	if pending != nil {
		r.DifferenceCount++
		r.Differences = append([]Difference{{Position: pending.LostAfter + 1, What: pending.Err().Error()}}, r.Differences...)
	}
	for commit, err := range ledger.Stream(ctx, h.Log, domain.RestoreStream, 0) {
		if err != nil && r.DifferenceCount > 0 {
			return nil // the damage that has been found is the better answer
		}
		if err != nil {
			return err
		}
		for _, e := range commit.Events {
			if restored, ok := e.Fact.(*domain.LedgerRestored); ok {
				r.Unproved = append(r.Unproved, describeLoss(restored, e.Actor, commit.At))
			}
		}
	}
	return nil
}

func describeLoss(restored *domain.LedgerRestored, actor string, recorded time.Time) string {
	since := "an unknown time"
	if !restored.LostSince.IsZero() {
		since = restored.LostSince.UTC().Format(time.RFC3339)
	}
	return fmt.Sprintf("What was acknowledged from %s until %s, when %s recorded a loss: the ledger had gone backwards, and %s.",
		since, recorded.UTC().Format(time.RFC3339), actor, restored.Evidence)
}
