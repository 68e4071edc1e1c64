package jobledger

import (
	"bytes"
	"encoding/json"

	"github.com/jobledger/jobledger/internal/ledger"
)

// json.Marshal writes each <, > and & as six bytes, which makes markup half as large again and several times as
// slow to decode. So a Job's Value is stored without those escapes. An idempotency key, though, stands for the bytes
// that json.Marshal gives: format 1 stored those, and a program may send them again as a Payload.

// valueEncoder returns a Value's payload, and the digest for its key if that is not the payload's own.
type valueEncoder func(value any, keyed bool) (payload []byte, keyDigest string, _ error)

func encodeForLedger(value any, keyed bool) (payload []byte, keyDigest string, _ error) {
	if keyed {
		escaped, err := json.Marshal(value)
		if err != nil || !bytes.Contains(escaped, []byte(`\u`)) {
			return escaped, "", err
		}
		keyDigest = ledger.DescribePayload("", escaped).SHA256
	}
	payload, err := marshalUnescaped(value)
	return payload, keyDigest, err
}

// encodeForOutbox keeps the escapes of a keyed value, since a row of the outbox has no digest beside its payload.
func encodeForOutbox(value any, keyed bool) (payload []byte, _ string, err error) {
	if keyed {
		payload, err = json.Marshal(value)
	} else {
		payload, err = marshalUnescaped(value)
	}
	return payload, "", err
}

func marshalUnescaped(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}
