package jobs

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
)

func TestAJobRanTwiceIfItWasStartedAnewAndIsReportedAsDone(t *testing.T) {
	for story, twice := range map[string]bool{
		"Started TakenBack Restarted Started Succeeded ReportedLate:succeeded": true,
		"TakenBack Restarted ReportedLate:succeeded Started":                   true,
		"Started TakenBack ReportedLate:succeeded Archived":                    false,
		"Started TakenBack Restarted Started Succeeded ReportedLate:failed":    false,
	} {
		var events []jobEvent
		for word := range strings.FieldsSeq(story) {
			name, what, _ := strings.Cut(word, ":")
			events = append(events, jobEvent{Event: remote.Event{Type: "Job" + name, Actor: "agent:plant", Data: []byte(`{"what": "` + what + `"}`)}})
		}
		assert.Equal(t, twice, strings.Contains(ranTwice(events), "It ran twice"), story)
	}
}
