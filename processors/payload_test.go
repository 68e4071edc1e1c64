package processors

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
)

func declaring(encoding, text string) []byte {
	return []byte(`<?xml version="1.0" encoding="` + encoding + `"?>` + "\n" + text)
}

func TestAPayloadIsReadByWhatItDeclares(t *testing.T) {
	for _, p := range []Payload{
		{Data: declaring("ISO-8859-2", "\xa3\xf3d\xbc")},
		{Data: declaring("ISO-8859-2", "\xa3\xf3d\xbc"), ContentType: "text/xml; charset=utf-8"},
		{Data: declaring("ISO-8859-2", "Łódź"), ContentType: "text/xml; charset=utf-8"},
		{Data: declaring("UTF-8", "Łódź"), ContentType: "text/xml; charset=ISO-8859-1"},
		{Data: declaring("utf-16", "Łódź")},
		{Data: []byte("\xa3\xf3d\xbc"), ContentType: "text/plain; charset=ISO-8859-2"},
	} {
		text, err := p.Text()
		assert.NoError(t, err)
		assert.Contains(t, text, "Łódź", "%q", p.Data)
	}
}

func TestOnlyWhatFormat1StoredIsReadByGuessing(t *testing.T) {
	data := declaring("UTF-8", "Geh\xe4use")
	_, err := StoredPayload(domain.Content{Format: domain.PayloadFormat}, data).Text()
	assert.ErrorContains(t, err, "line 2, column 4: the byte 0xE4 is not UTF-8")
	assert.ErrorContains(t, err, "charset=")

	text, err := StoredPayload(domain.Content{}, data).Text()
	require.NoError(t, err)
	assert.Contains(t, text, "Gehäuse")
}
