package jobledger

import (
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/schedules"
)

// Schedule makes one job at every tick, whichever nodes run or die. Give every node
// the same schedules. Name, Cron and Type are required.
type Schedule struct {
	Name string
	// Cron has five fields, or six with seconds first, or is a word such as @daily or "@every 10m".
	Cron string
	Zone string // an IANA name such as Europe/Rome; UTC by default
	Type string

	Payload     []byte
	ContentType string
	// Queue is by default the one that the job type works out, or else one of the schedule's
	// own. Only in its own does a FAILED run give way to the next.
	Queue string
	// Priority is by default the job type's.
	Priority domain.Priority
}

func schedulesOf(all []Schedule) (converted []schedules.Schedule) {
	for _, s := range all {
		converted = append(converted, schedules.Schedule{
			Name: s.Name, Cron: s.Cron, Zone: s.Zone, Type: s.Type, Queue: s.Queue,
			Payload: s.Payload, ContentType: s.ContentType, Priority: s.Priority,
		})
	}
	return converted
}
