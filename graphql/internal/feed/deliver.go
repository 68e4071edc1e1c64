package feed

import (
	"context"
	"errors"
	"sort"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/projections/query"
)

// batchBytes is at how many bytes of responses a batch is written.
const batchBytes = 32 << 10

// batch is the messages of one turn and one write.
type batch struct {
	messages []exec.Message
	bytes    int
	until    time.Time
	looked   int // at how many events
}

func (b *batch) full() bool {
	const eventsPerLookAtClock = 16
	b.looked++
	return b.bytes >= batchBytes || b.looked%eventsPerLookAtClock == 0 && time.Now().After(b.until)
}

// deliver writes one batch, which begins in a chunk and may go on through those of the tail.
func (s *subscriber) deliver(ctx context.Context, c *chunk) error {
	b := batch{messages: s.messages}
	stopped := s.pacer.do(ctx, func() (int, error) {
		b.until = time.Now().Add(turnTime)
		for {
			err := s.collect(ctx, c, &b)
			if err != nil || s.at < c.through {
				return b.bytes, err
			}
			next, _, _, _ := s.tail.after(s.at) // Follow deals with all but a further chunk
			if next == nil {
				return b.bytes, nil
			}
			c = next
		}
	})
	if err := s.send(b.messages); err != nil {
		return err
	}
	switch {
	case errors.Is(stopped, errNoOrigins):
		return c.lookUp(ctx, s.reads)
	case errors.Is(stopped, errNoJobs):
		return s.readJobs(ctx, c)
	case errors.Is(stopped, errReadsMore):
		return s.deliverAlone(ctx, c)
	}
	return stopped
}

func (s *subscriber) send(messages []exec.Message) error {
	if len(messages) == 0 {
		return nil
	}
	offered := time.Now()
	err := s.sink.Send(messages)
	clear(messages)
	s.messages = messages[:0]
	if err == nil && time.Since(offered) > s.timeout {
		return s.slow("took no event")
	}
	return err
}

// collect adds a chunk's events to a batch until that is full.
func (s *subscriber) collect(ctx context.Context, c *chunk, b *batch) error {
	known := c.encodings.slotsOf(s.sink.Form, c.events, s.forms.shared(s.sink.Form))
	first := sort.Search(len(c.commits), func(i int) bool { return c.commits[i].Position > s.at })
	for n := first; n < len(c.commits); n++ {
		commit := &c.commits[n]
		for i := range commit.Events {
			if !s.seen.Before(commit.Position, i) {
				continue
			}
			if b.full() {
				return nil
			}
			wanted, err := s.pick(c, commit, i)
			if err != nil {
				return err
			}
			if wanted {
				message, err := s.encode(ctx, c, known, c.firstEvent[n]+i)
				if err != nil {
					return err
				}
				b.messages = append(b.messages, message)
				b.bytes += len(message.JSON)
				s.last = s.event.Mark
			}
			s.seen = query.EventMark(commit.Position, i)
		}
		s.at = commit.Position
	}
	s.at = c.through
	return nil
}

// pick reports whether the subscriber wants an event, and if so leaves it in s.event.
func (s *subscriber) pick(c *chunk, commit *domain.Commit, index int) (bool, error) {
	if !s.Concerns(commit.Stream, commit.Events[index]) {
		return false, nil
	}
	event, origin, err := c.event(commit, index, s.NeedsOrigins)
	if err != nil {
		return false, err
	}
	s.event = event
	return s.Wants(&s.event, origin), nil
}

// encode returns the message for s.event, which another subscriber may have made already.
func (s *subscriber) encode(ctx context.Context, c *chunk, known slots, slot int) (exec.Message, error) {
	ctx, jobs, err := s.withJobs(ctx, c)
	if err != nil {
		return exec.Message{}, err
	}
	if jobs != nil && s.Jobs == exec.WithReads {
		return exec.Message{}, errReadsMore
	}
	if known != nil {
		if made := known[slot].Load(); made != nil && made.queue == s.event.Queue && made.jobs == jobs {
			return made.Message, nil
		}
	}
	response, personal, err := s.sink.Encode(ctx, s.event)
	if err != nil {
		return exec.Message{}, err
	}
	message := exec.Message{Cursor: s.event.Mark.String(), JSON: response}
	if known != nil && !personal && c.encodings.reserve(len(response)+encodingOverhead) {
		known[slot].Store(&encoding{message, s.event.Queue, jobs})
	}
	return message, nil
}
