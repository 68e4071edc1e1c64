package followups

import (
	"github.com/jobledger/jobledger/engine/channels"
)

// Channel is the name and the kind of the channel as which the duty shows.
const Channel = "follow-ups"

// health shows the duty as a channel, from the first time that it cannot create follow-ups which are due.
type health struct {
	board  channels.Board
	node   string
	report *channels.Reporter
}

func (h *health) isShown() bool { return h.report != nil }

func (h *health) failing(err error) {
	if !h.isShown() {
		h.report = h.board.Report(channels.Info{Name: Channel, Kind: Channel, Node: h.node})
	}
	h.report.Failing(err)
}

func (h *health) healthy() {
	if h.isShown() {
		h.report.Healthy()
	}
}

func (h *health) close() {
	if h.isShown() {
		h.report.Close()
	}
}
