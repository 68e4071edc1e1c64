package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

// findOvertakers notes each candidate whose late follow-up would stand behind newer data that no copy brings again.
//
// The follow-ups of one queue's jobs keep those jobs' order, so copying the candidate's successors mends that.
// It cannot if a newer message came into the follow-up's queue by another way.
func (r *resubmission) findOvertakers(ctx context.Context) error {
	type way struct{ from, to lineKey }
	newest := map[way]*carrier{}
	late := map[lineKey]bool{}
	slices.SortFunc(r.candidates, func(a, b candidate) int { return cmp.Compare(a.Position, b.Position) })
	for i := range r.candidates {
		c := &r.candidates[i]
		from := lineKey{c.Type, c.queues[0]}
		anew := c.typesMadeAnew(late, false)
		for _, next := range c.change.FollowUps {
			for _, queue := range next.Queues {
				w := way{from, lineKey{next.Type, queue}}
				if !anew[next.Type] || next.Had && late[w.to] {
					continue
				}
				late[w.to] = true
				if _, known := newest[w]; !known {
					found, err := r.newestFromElsewhere(ctx, r.lines[from], w.to)
					if err != nil {
						return err
					}
					newest[w] = found
				}
				if other := newest[w]; other != nil && other.message.flow().after(c.message.flow()) {
					c.overtaker, c.overtakenIn = other.Job, queue
				}
			}
		}
	}
	return nil
}

// newestFromElsewhere returns the job with the newest message among those of a line that do not follow from another line, or nil.
func (r *resubmission) newestFromElsewhere(ctx context.Context, parents *line, key lineKey) (newest *carrier, _ error) {
	inLine := map[*message]bool{parents.oldest.message: true}
	for _, later := range parents.later {
		inLine[later.message] = true
	}
	filter := domain.JobFilter{Type: key.jobType, Queue: key.queue}
	err := r.messages.newestFirst(ctx, filter, parents.oldest.message.flow().position, func(c carrier) bool {
		if inLine[c.message.parent] {
			return true
		}
		if newest == nil || c.message.flow().after(newest.message.flow()) {
			newest = &c
		}
		return !c.fresh()
	})
	return newest, err
}

// refuseOvertaken refuses a candidate for its overtaker, unless the order allows stale data. It reports whether it has.
func (r *resubmission) refuseOvertaken(ctx context.Context, c candidate) bool {
	if c.overtaker == nil {
		return false
	}
	refusal := Refusal{ID: c.ID.String()}
	stale := fmt.Sprintf("a follow-up that job %s lacks would undo a newer message which did not come through that job's queue", c.ID)
	if auth.PrincipalOf(ctx).Sees(c.overtaker.Type) {
		refusal.SupersededBy = c.overtaker.ID
		stale += fmt.Sprintf(": job %s in queue %q", c.overtaker.ID, c.overtakenIn)
	}
	if r.order.AllowStale {
		r.warnOfStale(stale)
		return false
	}
	refusal.Reason = stale + ". Allow that (--allow-stale), and then resubmit the newer one"
	r.outcome.add(refusal)
	return true
}

// withoutReplaced leaves out each follow-up that an earlier resubmission has made anew, if the new one is copied too.
func withoutReplaced(candidates []candidate) []candidate {
	copied := map[uuid.UUID]bool{}
	for _, c := range candidates {
		copied[c.ID] = true
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool { return copied[c.change.Heir] })
}

// alreadyMade returns the follow-ups that each candidate's copy is to leave out, and notes in its message
// those that it makes. The candidates come oldest first.
//
// Those are the ones that its message has had, but for the successors of a late one. That stands behind
// newer data in its queue, so each later message's follow-up there is made again, and the newest is the last.
func alreadyMade(candidates []candidate) map[uuid.UUID][]domain.MadeFollowUp {
	all := map[uuid.UUID][]domain.MadeFollowUp{}
	late := map[lineKey]bool{}
	unforeseen := map[lineKey]bool{} // the lines in which a copy may make any follow-up
	for _, c := range candidates {
		own := lineKey{c.Type, c.queues[0]}
		unforeseen[own] = unforeseen[own] || c.change.Incomplete
		anew := c.typesMadeAnew(late, unforeseen[own])
		c.message.makes = anew
		for _, next := range c.change.FollowUps {
			if !anew[next.Type] {
				all[c.ID] = append(all[c.ID], next.MadeFollowUp)
				continue
			}
			for _, queue := range next.Queues {
				late[lineKey{next.Type, queue}] = true
			}
		}
	}
	return all
}

// typesMadeAnew returns the types whose follow-ups a candidate's copy makes: all, or else
// those of which it lacks one or has one in a line that has got a late one.
func (c *candidate) typesMadeAnew(late map[lineKey]bool, all bool) map[string]bool {
	anew := map[string]bool{}
	for _, next := range c.change.FollowUps {
		follows := slices.ContainsFunc(next.Queues, func(queue string) bool { return late[lineKey{next.Type, queue}] })
		anew[next.Type] = anew[next.Type] || all || !next.Had || follows
	}
	return anew
}
