package remote

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
)

// EventFields selects an Event. A table shows no result or log, so asking for those would record a read that nobody makes.
func EventFields(forTable bool) string {
	return fmt.Sprintf(`position type at jobId queue actor reason data(omitContents: %t)`, forTable)
}

// Event is an event as the API shows it.
type Event struct {
	Position string          `json:"position"`
	Type     string          `json:"type"`
	At       time.Time       `json:"at"`
	JobID    *string         `json:"jobId"`
	Queue    *string         `json:"queue"`
	Actor    string          `json:"actor"`
	Reason   *string         `json:"reason"`
	Data     json.RawMessage `json:"data"`
}

func (e Event) Time() string { return e.At.UTC().Format("2006-01-02T15:04:05.000Z") }

// Details is the reason and the event's plain values, for a table.
func (e Event) Details() string {
	var parts []string
	if reason := OrZero(e.Reason); reason != "" {
		parts = append(parts, terminal.Shorten(reason, CellLimit))
	}
	var data map[string]json.RawMessage
	_ = json.Unmarshal(e.Data, &data) // what is no object has no values to show
	for _, name := range slices.Sorted(maps.Keys(data)) {
		value := string(data[name])
		if name == "epoch" || name == "configuration" || value == "null" || strings.ContainsAny(value[:1], "{[") {
			continue
		}
		_ = json.Unmarshal(data[name], &value) // a string loses its quotes; anything else stays
		parts = append(parts, name+"="+terminal.Shorten(value, CellLimit))
	}
	var followUps domain.FollowUps
	if json.Unmarshal(data["followUps"], &followUps) == nil {
		parts = append(parts, fmt.Sprintf("followUps=%d  first=%s", followUps.Count, followUps.First))
	}
	var truncated []string
	if json.Unmarshal(data["truncated"], &truncated) == nil {
		parts = append(parts, "truncated="+terminal.Shorten(strings.Join(truncated, ","), CellLimit))
	}
	var index domain.Index
	if json.Unmarshal(data["index"], &index) == nil {
		parts = append(parts, "attributes="+terminal.Shorten(strings.Join(slices.Sorted(maps.Keys(index.Attributes)), ","), CellLimit))
	}
	return strings.Join(parts, "  ")
}
