package ledger

import "github.com/jobledger/jobledger/domain"

// QueueConcerned returns the queue that a fact pauses, resumes, holds or releases.
// Such a fact belongs to that queue's history, though it lies in another stream.
func QueueConcerned(fact domain.Fact) (queue string, ok bool) {
	var thrown domain.Switch
	switch fact := fact.(type) {
	case *domain.QueueHeld:
		return fact.Queue, true
	case *domain.QueueReleased:
		return fact.Queue, true
	case *domain.Paused:
		thrown = fact.Switch
	case *domain.Resumed:
		thrown = fact.Switch
	}
	if thrown.What != domain.PausedQueue {
		return "", false
	}
	return thrown.Name, true
}
