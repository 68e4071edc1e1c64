package commands

import (
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
)

// maxAcknowledged bounds the IDocs of a job that is a whole packet, since its JobCreated lists them.
const maxAcknowledged = 500

// acknowledgements returns what to record with a submission's parts, by their index. The parts
// of one IDoc share theirs, whose First the caller sets. Package engine/aleaud acts on them.
func acknowledgements(t processors.Type, s *intake.Submission, parts []processors.Part) (map[int]*domain.Acknowledgement, error) {
	if t.Acknowledge == nil || s.IsCopy() { // a copy counts for its original's IDoc
		return nil, nil
	}
	byPart := map[int]*domain.Acknowledgement{}
	byIDoc := map[domain.IDoc]*domain.Acknowledgement{}
	keys := map[string]bool{}
	for i, part := range parts {
		if part.Key != "" && keys[part.Key] { // the packet has it twice, so it makes no job
			continue
		}
		keys[part.Key] = true
		switch idocs := idoc.ToAcknowledge(part.Payload); {
		case len(idocs) > maxAcknowledged:
			return nil, refuse(TooLarge, "the packet has %d IDocs, and a job type that acknowledges takes %d as one job. "+
				"Give %s a queue such as {idoc: sender}, which makes a job of each IDoc", len(idocs), maxAcknowledged, t.Name)
		case len(idocs) > 1:
			byPart[i] = &domain.Acknowledgement{Jobs: 1, IDocs: idocs}
		case len(idocs) == 1:
			if byIDoc[idocs[0]] == nil {
				byIDoc[idocs[0]] = &domain.Acknowledgement{IDocs: idocs}
			}
			byPart[i] = byIDoc[idocs[0]]
			byPart[i].Jobs++
		}
	}
	return byPart, nil
}
