package channels

import (
	"cmp"
	"log/slog"
	"sync"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/redact"
)

// State is how a channel is doing.
type State struct {
	Health         Health
	LastError      string // content, since it may quote a message or a reply
	ErrorSummary   string // LastError in Jobledger's own words
	LastErrorAt    time.Time
	LastActivityAt time.Time
}

// Tracker is the Observer that keeps a channel's state, and logs the summary of each new error.
// Its methods never wait and are safe for concurrent use.
type Tracker struct {
	info    Info
	logger  *slog.Logger
	changed chan struct{}

	mu    sync.Mutex
	state State
}

// NewTracker returns the tracker of a channel that is Starting.
func NewTracker(info Info, logger *slog.Logger) *Tracker {
	return &Tracker{info: info, logger: logger.With("channel", info.Name), changed: make(chan struct{}, 1), state: State{Health: Starting}}
}

// Healthy says that the channel works, though it may have nothing to do.
func (t *Tracker) Healthy() { t.change(t.recovered) }

// Active says that the channel works and has just moved a message.
func (t *Tracker) Active() {
	t.change(func(now *State) {
		t.recovered(now)
		now.LastActivityAt = time.Now()
	})
}

func (t *Tracker) recovered(now *State) {
	if now.Health == Failing {
		t.logger.Info("a channel works again")
	}
	now.Health = Healthy
}

// Failing says that the channel does not work. The same error again is no change.
func (t *Tracker) Failing(err error) {
	text := t.clean(err.Error())
	summary := t.clean(cmp.Or(redact.Summary(err), "the channel does not work"))
	t.change(func(now *State) {
		if now.Health != Failing || now.LastError != text {
			now.Health = Failing
			now.setError(text, summary)
			t.logger.Warn("a channel is failing", "error", summary)
		}
	})
}

// Rejected records an error that concerns one message, and leaves the health as it is.
func (t *Tracker) Rejected(err error) {
	text := t.clean(err.Error())
	summary := t.clean(redact.Join("a message was rejected", redact.Summary(err)))
	t.logger.Warn("a channel rejected a message", "error", summary)
	t.change(func(now *State) { now.setError(text, summary) })
}

// Waiting records why a message has not been taken, and leaves the health as it is.
func (t *Tracker) Waiting(err error) {
	text := t.clean(err.Error())
	summary := t.clean(cmp.Or(redact.Summary(err), "a message is left where it is"))
	t.logger.Info("a channel leaves a message where it is", "reason", summary)
	t.change(func(now *State) { now.setError(text, summary) })
}

func (s *State) setError(text, summary string) {
	s.LastError, s.ErrorSummary = text, summary
	s.LastErrorAt = time.Now()
}

func (t *Tracker) clean(text string) string { return domain.CleanText(hide(text, t.info.Address)) }

func (t *Tracker) current() State {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.state
}

func (t *Tracker) change(apply func(*State)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	before := t.state
	apply(&t.state)
	if t.state != before {
		select {
		case t.changed <- struct{}{}:
		default:
		}
	}
}

// Observer is told how a source is doing.
type Observer interface {
	Healthy()           // it has looked, and all is well
	Active()            // it has taken files
	Failing(err error)  // it cannot go on for now
	Rejected(err error) // it has set one file aside
	Waiting(err error)  // it leaves a file where it is, which need not be a fault
}
