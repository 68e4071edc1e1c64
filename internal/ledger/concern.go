package ledger

import "github.com/jobledger/jobledger/domain"

// QueueConcerned returns the queue that a fact pauses, resumes, holds or releases.
// Such a fact belongs to that queue's history, though it lies in another stream.
func QueueConcerned(fact domain.Fact) (queue string, ok bool) {
	switch fact := fact.(type) {
	case *domain.QueueHeld:
		return fact.Queue, true
	case *domain.QueueReleased:
		return fact.Queue, true
	}
	if s := SwitchOf(fact); s.What == domain.PausedQueue {
		return s.Name, true
	}
	return "", false
}

// SwitchOf returns what a fact pauses or resumes, or the zero switch.
func SwitchOf(fact domain.Fact) domain.Switch {
	switch fact := fact.(type) {
	case *domain.Paused:
		return fact.Switch
	case *domain.Resumed:
		return fact.Switch
	}
	return domain.Switch{}
}
