package postgres

import (
	"bytes"
	"encoding/json"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/ledger"
)

// leftBehind is how a marker's column result begins: the fields of the job's result, and beside them the rest of its success.
type leftBehind struct {
	*domain.Content
	// TextType stands in for the fields of a result that is a short text. The text itself follows the JSON as it is.
	TextType  *string           `json:"textOf,omitzero"`
	Sent      *domain.Content   `json:"sent,omitzero"`
	FollowUps *domain.FollowUps `json:"followUps,omitzero"`
	Ignored   string            `json:"ignored,omitzero"`
}

// encodeSuccess returns a marker's column result, which is nil for a success that leaves nothing behind.
func encodeSuccess(m attempt.Marker) ([]byte, error) {
	left := leftBehind{Content: m.Result, Sent: m.Sent, FollowUps: m.FollowUps, Ignored: m.Ignored}
	if left == (leftBehind{}) {
		return nil, nil
	}
	var text string
	if m.Result != nil && m.Result.In == domain.InEvent {
		left.Content, left.TextType = nil, &m.Result.Type
		text = m.Result.Text
	}
	encoded, err := json.Marshal(left)
	return append(encoded, text...), err
}

// decodeSuccess returns an attempt's marker with what the column result records.
func decodeSuccess(asked attempt.Marker, column []byte) (*attempt.Marker, error) {
	m := &attempt.Marker{Stream: asked.Stream, StartedAt: asked.StartedAt, Job: asked.Job}
	if column == nil {
		return m, nil
	}
	var left leftBehind
	decoder := json.NewDecoder(bytes.NewReader(column))
	if err := decoder.Decode(&left); err != nil {
		return nil, err
	}
	if left.TextType != nil {
		left.Content = ledger.DescribeText(*left.TextType, column[decoder.InputOffset():])
	}
	m.Result, m.Sent = left.Content, left.Sent
	m.FollowUps, m.Ignored = left.FollowUps, left.Ignored
	return m, nil
}
