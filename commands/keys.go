package commands

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
)

// The kinds of idempotency key cannot collide.
const (
	requestKey = "request:"
	partKey    = "part:"
	repeatKey  = "repeat:"
)

// typeScope is the scope of the keys that belong to no queue. No job can stand in a queue of that name.
func typeScope(jobType string) string { return intake.ReservedPrefix + "type." + jobType }

// keyScope returns within what a part's keys are unique: the queue that its type or its sender names, or else its type.
func keyScope(s *intake.Submission, part processors.Part) string {
	switch {
	case part.Queue != "":
		return part.Queue
	case len(s.Queues) > 0:
		return s.Queues[0]
	}
	return typeScope(s.Type)
}

// keyMaker makes the keys of one submission's parts, which must come in order.
type keyMaker struct {
	submission *intake.Submission
	sha256     string         // of the whole payload
	inScope    map[string]int // how many parts the submission's key has named in each scope
}

func (m *keyMaker) keys(scope string, part processors.Part) (keys []ledger.Key) {
	s := m.submission
	if s.Key != "" {
		keys = append(keys, m.request(scope))
	}
	if part.Key != "" && !s.IsCopy() {
		keys = append(keys, ledger.Key{Queue: scope, Name: partKey + s.Type + "\n" + part.Key})
	}
	return keys
}

func (m *keyMaker) request(scope string) ledger.Key {
	if m.inScope == nil {
		m.inScope = map[string]int{}
	}
	name := requestKey + m.submission.Key
	if n := m.inScope[scope]; n > 0 {
		name += "\n" + strconv.Itoa(n)
	}
	m.inScope[scope]++
	return ledger.Key{Queue: scope, Name: name, Digest: m.submission.Type + " " + m.digest()}
}

// digest is what a repeat of the submission's key has to bring again.
func (m *keyMaker) digest() string { return cmp.Or(m.submission.KeyDigest, m.sha256) }

// repeat returns a key for the very same message in whatever queue, so that a repeat is
// still known after the type's rule has changed. It reports false for a part without keys.
func (m *keyMaker) repeat(index int, part processors.Part, partSHA256 string) (ledger.Key, bool) {
	s := m.submission
	key := ledger.Key{Queue: typeScope(s.Type)}
	switch {
	case part.Key != "" && !s.IsCopy():
		key.Name = repeatKey + partSHA256 + " " + partKey + part.Key
	case s.Key != "":
		key.Name = repeatKey + m.digest() + " " + strconv.Itoa(index) + " " + requestKey + s.Key
	}
	return key, key.Name != ""
}

// holderType returns the type of the job that holds a request's key.
func holderType(held ledger.HeldKey) string {
	return held.Digest[:max(strings.LastIndexByte(held.Digest, ' '), 0)]
}

// keyReused words the refusal of a reused key. It names the key's job only to a caller who sees that job.
func (c *Commands) keyReused(ctx context.Context, reused *ledger.KeyReusedError) error {
	holder := "another job"
	if c.seesHolder(ctx, reused.Key) {
		holder = "job " + reused.Job.String()
	}
	scope := fmt.Sprintf("queue %q", reused.Key.Queue)
	if jobType, byType := strings.CutPrefix(reused.Key.Queue, typeScope("")); byType {
		scope = fmt.Sprintf("job type %q", jobType)
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(reused.Key.Name, requestKey), "\n")
	return refuse(KeyReused, "the idempotency key %q of %s belongs to %s, which has another payload or type. Use a new key for a new message", name, scope, holder)
}

func (c *Commands) seesHolder(ctx context.Context, key ledger.Key) bool {
	caller := auth.PrincipalOf(ctx)
	if !caller.Limited() {
		return true
	}
	held, err := c.deps.Keys.FindKeys(ctx, []ledger.Key{key})
	return err == nil && caller.Sees(holderType(held[0]))
}
