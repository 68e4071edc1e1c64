package soap

import (
	"encoding/xml"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const packet = `<?xml version="1.0"?>
<!-- sent by SAP --><s:Envelope xmlns:s="` + namespace11 + `"><s:Header/><s:Body><ZMAT>
<IDOC><EDI_DC40><DOCNUM>0000000000000011</DOCNUM></EDI_DC40><E1MARAM/><E1MARAM/></IDOC>
<IDOC><EDI_DC40><DOCNUM>0000000000000012</DOCNUM></EDI_DC40><E1MARAM/></IDOC>
</ZMAT></s:Body></s:Envelope>`

func TestSOAPIsRecognisedEvenWhenBroken(t *testing.T) {
	for _, body := range []string{packet, "\uFEFF" + packet, packet[:90], "\xff\xfe" + strings.Join(strings.Split(packet, ""), "\x00") + "\x00"} {
		assert.NotNil(t, Detect(http.Header{}, []byte(body)), body)
	}
	for _, body := range []string{"", `{"soap":"<Envelope>"}`, `<Order><Envelope>soap</Envelope></Order>`, `<Envelope size="C4"/>`} {
		assert.Nil(t, Detect(http.Header{}, []byte(body)), body)
	}
	assert.NotNil(t, Detect(http.Header{"Soapaction": {`""`}}, nil))
	assert.NotNil(t, Detect(http.Header{"Soapaction": {`""`}}, []byte("no XML")))
}

func TestTheReplyAssignsEachIDocItsFirstJob(t *testing.T) {
	w := httptest.NewRecorder()
	Detect(http.Header{}, []byte(packet)).Reply(w, nil, []uuid.UUID{{9: 7, 15: 1}, {15: 2}, {15: 3}})
	assert.Equal(t, http.StatusOK, w.Code)
	assert.Contains(t, w.Body.String(), `<ZMATResponse xmlns="`+namespaceIDoc+`">`+
		`<IdocAssign><TransferId>0000000000000011</TransferId><DbId>0000000000000001</DbId></IdocAssign>`+
		`<IdocAssign><TransferId>0000000000000012</TransferId><DbId>0000000000000003</DbId></IdocAssign></ZMATResponse>`)
}

func TestAFaultHasTheStatusThatSOAPAsksFor(t *testing.T) {
	for _, c := range []struct {
		namespace    string
		status, want int
	}{
		{namespace11, 400, 500}, {namespace11, 404, 500}, {namespace11, 503, 500}, {namespace11, 401, 401},
		{namespace12, 409, 400}, {namespace12, 503, 500}, {namespace12, 401, 401},
	} {
		w := httptest.NewRecorder()
		Detect(http.Header{}, []byte(strings.Replace(packet, namespace11, c.namespace, 1))).Fault(w, c.status, "refused")
		assert.Equal(t, c.want, w.Code, c)
	}
}

func TestAFaultKeepsItsDetailAsText(t *testing.T) {
	const detail = "</b> & <c>"
	var got struct {
		Code   string `xml:"Body>Fault>faultcode"`
		Text   string `xml:"Body>Fault>faultstring"`
		Code12 string `xml:"Body>Fault>Code>Value"`
	}
	w := httptest.NewRecorder()
	Detect(http.Header{}, []byte(packet)).Fault(w, http.StatusBadRequest, detail)
	require.NoError(t, xml.Unmarshal(w.Body.Bytes(), &got))
	assert.Equal(t, []string{"soap:Client", detail}, []string{got.Code, got.Text})

	w = httptest.NewRecorder()
	Detect(http.Header{}, []byte(strings.Replace(packet, namespace11, namespace12, 1))).Fault(w, http.StatusServiceUnavailable, detail)
	require.NoError(t, xml.Unmarshal(w.Body.Bytes(), &got))
	assert.Equal(t, "soap:Receiver", got.Code12)
}
