package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// record is an event as it is stored. Type and Version come before Data, so
// that a reader knows what to decode Data into when it gets there.
type record struct {
	Type    string      `json:"type"`
	Version int         `json:"v"`
	Job     uuid.UUID   `json:"job,omitzero"`
	Actor   string      `json:"actor"`
	Reason  string      `json:"reason,omitzero"`
	Data    domain.Fact `json:"data,omitempty"`
}

// An upcaster turns the data of one version of an event into that of the next.
type upcaster func(data jsontext.Value) (jsontext.Value, error)

// upcasters holds, per event type, the steps from version 1 on. A type's present
// version is one more than its number of steps. Stored events are never rewritten.
var upcasters = map[string][]upcaster{}

// EncodeEvents returns the stored form of a commit's events: a JSON array.
func EncodeEvents(events []domain.Event) ([]byte, error) {
	encoded, plain := encodePlain(events)
	if !plain {
		var err error
		if encoded, err = encodeAny(events); err != nil {
			return nil, err
		}
	}
	if len(encoded) > MaxRecordsBytes {
		return nil, fmt.Errorf("the events of one commit take %d bytes; the limit is %d", len(encoded), MaxRecordsBytes)
	}
	return encoded, nil
}

func encodeAny(events []domain.Event) ([]byte, error) {
	records := make([]record, len(events))
	for i, e := range events {
		if e.Fact == nil {
			return nil, errors.New("encode events: an event has no fact")
		}
		name := e.Fact.EventType()
		records[i] = record{name, len(upcasters[name]) + 1, e.Job, e.Actor, e.Reason, e.Fact}
	}
	encoded, err := json.Marshal(records, json.Deterministic(true))
	if err != nil {
		return nil, fmt.Errorf("encode events: %w", err)
	}
	return encoded, nil
}

// EncodeFact returns a fact as the JSON object that is stored as its event's data.
func EncodeFact(fact domain.Fact) ([]byte, error) {
	return json.Marshal(fact, json.Deterministic(true))
}

// Decode returns the commit's events in their present version. It refuses an
// event that only a newer release can read, rather than skip it.
func (c *Commit) Decode() (domain.Commit, error) {
	commit := domain.Commit{Position: c.Position, Stream: c.Stream, At: c.At, Events: c.Events}
	if commit.Events != nil {
		return commit, nil
	}
	var err error
	if commit.Events, err = decodeEvents(c.Records); err != nil {
		return commit, fmt.Errorf("the commit at position %d of stream %q cannot be read: %w", c.Position, c.Stream, err)
	}
	return commit, nil
}

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

func decodeEvents(records []byte) ([]domain.Event, error) {
	if events, plain := decodePlain(records); plain {
		return events, nil
	}
	return decodeAny(records)
}

func decodeAny(records []byte) ([]domain.Event, error) {
	dec, _ := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(dec)
	dec.Reset(bytes.NewBuffer(records), jsontext.AllowDuplicateNames(true))
	if err := expect(dec, '['); err != nil {
		return nil, err
	}
	events := make([]domain.Event, 0, 4)
	for dec.PeekKind() != ']' {
		event, err := decodeEvent(dec)
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}

func expect(dec *jsontext.Decoder, kind jsontext.Kind) error {
	token, err := dec.ReadToken()
	if err == nil && token.Kind() != kind {
		err = fmt.Errorf("found %v where %v belongs", token.Kind(), kind)
	}
	return err
}

func decodeEvent(dec *jsontext.Decoder) (e domain.Event, err error) {
	if err := expect(dec, '{'); err != nil {
		return e, err
	}
	var name string
	var version int
	var hasData bool
	for err == nil && dec.PeekKind() != '}' {
		var key jsontext.Value
		if key, err = dec.ReadValue(); err != nil {
			break
		}
		switch string(key) {
		case `"type"`:
			name, err = readString(dec)
		case `"v"`:
			if err = json.UnmarshalDecode(dec, &version); err == nil {
				e.Fact, err = newFact(name, version)
			}
		case `"job"`:
			e.Job, err = readID(dec)
		case `"actor"`:
			e.Actor, err = readString(dec)
		case `"reason"`:
			e.Reason, err = readString(dec)
		case `"data"`:
			hasData, err = true, decodeFact(dec, e.Fact, version)
		default:
			err = dec.SkipValue()
		}
	}
	switch {
	case err != nil:
		return e, err
	case e.Fact == nil:
		return e, errNoType
	case !hasData && version <= len(upcasters[name]): // empty data is not stored, and a later version may have fields
		if err := upcast(jsontext.Value("{}"), e.Fact, version); err != nil {
			return e, err
		}
	}
	return e, expect(dec, '}')
}

var errNoType = errors.New("an event does not begin with its type and version")

func readString(dec *jsontext.Decoder) (string, error) {
	token, err := dec.ReadToken()
	if err != nil {
		return "", err
	}
	if token.Kind() != '"' {
		return "", fmt.Errorf("found %v where a string belongs", token.Kind())
	}
	return token.String(), nil
}

func readID(dec *jsontext.Decoder) (uuid.UUID, error) {
	value, err := dec.ReadValue()
	if err != nil {
		return uuid.Nil, err
	}
	return uuid.ParseBytes(bytes.Trim(value, `"`))
}

func newFact(name string, version int) (domain.Fact, error) {
	fact, known := domain.NewFact(name)
	if !known || version < 1 || version > len(upcasters[name])+1 {
		return nil, fmt.Errorf("this release does not know version %d of the event %q. Upgrade this node", version, name)
	}
	return fact, nil
}

func decodeFact(dec *jsontext.Decoder, fact domain.Fact, version int) error {
	if fact == nil {
		return errNoType
	}
	if version > len(upcasters[fact.EventType()]) {
		return json.UnmarshalDecode(dec, fact)
	}
	data, err := dec.ReadValue()
	if err != nil {
		return err
	}
	return upcast(data, fact, version)
}

// upcast decodes the data of an old version into fact.
func upcast(data jsontext.Value, fact domain.Fact, version int) (err error) {
	for _, step := range upcasters[fact.EventType()][version-1:] {
		if data, err = step(data); err != nil {
			return err
		}
	}
	return json.Unmarshal(data, fact)
}
