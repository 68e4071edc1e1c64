package processors

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/processors/xmltree"
)

// Payload is a job's input. Its bytes are kept exactly.
type Payload struct {
	ContentType string
	Data        []byte
	// Format1 says that format 1 of the ledger stored the payload. It is read by the
	// rules under which it was accepted, which guess an encoding that is not declared.
	Format1 bool
}

// StoredPayload returns the payload that an event describes, so that it is read as its job reads it.
func StoredPayload(content domain.Content, data []byte) Payload {
	return Payload{ContentType: content.Type, Data: data, Format1: content.Format == 0}
}

// Text returns the payload as text: by its byte order mark, else by the charset that its XML declaration
// or its content type names, else as UTF-8. An error names the first place that is not valid.
func (p Payload) Text() (string, error) {
	if p.Format1 {
		return charset.DecodeFormat1(p.Data, cmp.Or(xmltree.DeclaredEncoding(p.Data), charset.Of(p.ContentType)))
	}
	return xmltree.Decode(p.Data, p.ContentType)
}

// jsonText is Text as bytes. It spares the usual JSON object in UTF-8 the three copies that decoding makes.
func (p Payload) jsonText() ([]byte, error) {
	if bytes.HasPrefix(p.Data, []byte("{")) && charset.Of(p.ContentType) == "" && bytes.IndexByte(p.Data, 0) < 0 && utf8.Valid(p.Data) {
		return p.Data, nil
	}
	text, err := p.Text()
	return []byte(text), err
}
