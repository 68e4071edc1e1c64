package idoc_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/idoc/soap"
)

func TestAnEnvelopeThatWasSplitIsAnsweredWithoutBeingReadAgain(t *testing.T) {
	const head = `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>`
	envelope := []byte(head + `<ZMAT><IDOC><EDI_DC40><DOCNUM>11</DOCNUM></EDI_DC40><E1MARAM/><E1MARAM/></IDOC>` +
		`<IDOC><EDI_DC40><DOCNUM>12</DOCNUM></EDI_DC40><E1MARAM/></IDOC></ZMAT></s:Body></s:Envelope>`)
	jobs := []uuid.UUID{{15: 1}, {15: 2}, {15: 3}}
	messages, err := idoc.Reader{Segment: "E1MARAM"}.Read(processors.Payload{Data: envelope})
	require.NoError(t, err)

	read, remembered := httptest.NewRecorder(), httptest.NewRecorder()
	soap.Detect(http.Header{}, envelope).Reply(read, nil, jobs)
	soap.Detect(http.Header{}, []byte(head)).Reply(remembered, messages[0].Part("").Acknowledger, jobs)
	assert.Contains(t, remembered.Body.String(), "<TransferId>12</TransferId><DbId>0000000000000003</DbId>")
	assert.Equal(t, read.Body.String(), remembered.Body.String())
}
