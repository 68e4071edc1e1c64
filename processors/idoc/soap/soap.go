// Package soap answers SAP's HTTP port when it wraps IDocs in a SOAP envelope.
package soap

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/xmltree"
)

const (
	namespace11   = "http://schemas.xmlsoap.org/soap/envelope/"
	namespace12   = "http://www.w3.org/2003/05/soap-envelope"
	namespaceIDoc = "urn:sap-com:document:sap:idoc:soap:messages"

	// HeadBytes is how much of a body Detect looks at.
	HeadBytes = 4096
)

var (
	envelopeStart   = regexp.MustCompile(`(?s)^[^<]{0,3}\s*(?:<\?[^>]*>\s*|<!--.*?-->\s*)*<(?:[\w.-]+:)?Envelope(?:[\s>]|$)`)
	transferID      = regexp.MustCompile(`^\d{1,16}$`)
	materialSegment = regexp.MustCompile(`^E[12]MARAM(\d{3}){0,2}$`)
)

// Request is a request that expects a SOAP answer.
type Request struct {
	contentType string
	body        []byte
	version12   bool
}

// Detect returns nil unless a request is SOAP, however broken. It goes by the start
// of the body, and by the headers where that is no XML, so a fault can answer a
// request whose body was not read, or only in part.
func Detect(header http.Header, body []byte) *Request {
	contentType := header.Get("Content-Type")
	// Without its NULs, UTF-16 shows its markup as every other encoding does.
	head := bytes.ReplaceAll(body[:min(len(body), HeadBytes)], []byte{0}, nil)
	if !bytes.Contains(head, []byte("<")) {
		version12 := strings.HasPrefix(contentType, "application/soap+xml")
		if version12 || len(header.Values("SOAPAction")) > 0 {
			return &Request{version12: version12}
		}
		return nil
	}
	if !bytes.Contains(head, []byte("Envelope")) || !envelopeStart.Match(head) {
		return nil
	}
	version12 := bytes.Contains(head, []byte(namespace12))
	// Other formats have an Envelope too. One that is cut off before its namespace still counts.
	if !version12 && !bytes.Contains(bytes.ToLower(head), []byte("soap")) && !bytes.Contains(head, []byte("Body")) {
		return nil
	}
	return &Request{contentType, body, version12}
}

// Reply answers 200 for the jobs that the request made or repeated, in order. Read is what
// the job type has learned of the request. If that is nil, as for a type that reads no IDocs, Reply reads it.
func (r *Request) Reply(w http.ResponseWriter, read processors.Acknowledger, jobs []uuid.UUID) {
	if read == nil {
		read = r.packet()
	}
	r.write(w, http.StatusOK, read.Acknowledge(jobs))
}

// DbID returns the number under which SAP knows an IDoc here. It has room for 16 digits,
// so it is the last 12 hexadecimal digits of the IDoc's first job, in decimal.
func DbID(first uuid.UUID) string {
	return fmt.Sprintf("%016d", binary.BigEndian.Uint64(first[8:])&(1<<48-1))
}

// Acknowledge returns an IdocAssign per IDoc.
func (p Packet) Acknowledge(jobs []uuid.UUID) string {
	root := cmp.Or(p.root, "Submit")
	var body strings.Builder
	fmt.Fprintf(&body, `<%sResponse xmlns="%s">`, root, namespaceIDoc)
	next := 0
	for _, idoc := range p.idocs {
		var first uuid.UUID
		if len(jobs) > 0 {
			first = jobs[min(next, len(jobs)-1)]
		}
		next++
		if len(jobs) > len(p.idocs) {
			next += max(idoc.materials-1, 0)
		}
		fmt.Fprintf(&body, `<IdocAssign><TransferId>%s</TransferId><DbId>%s</DbId></IdocAssign>`, idoc.number, DbID(first))
	}
	fmt.Fprintf(&body, `</%sResponse>`, root)
	return body.String()
}

// Fault answers with a SOAP fault, which blames the sender if status is a 4xx other than 429. Its own status
// is 500, or in SOAP 1.2 400 for the sender's fault. Only 401 stays, since it asks the client to log on.
func (r *Request) Fault(w http.ResponseWriter, status int, detail string) {
	var text strings.Builder
	_ = xml.EscapeText(&text, []byte(detail)) // a Builder takes everything
	code11, code12 := "Server", "Receiver"
	if status < http.StatusInternalServerError && status != http.StatusTooManyRequests {
		code11, code12 = "Client", "Sender"
	}
	fault := `<faultcode>soap:` + code11 + `</faultcode><faultstring>` + text.String() + `</faultstring>`
	if r.version12 {
		fault = `<soap:Code><soap:Value>soap:` + code12 + `</soap:Value></soap:Code>` +
			`<soap:Reason><soap:Text xml:lang="en">` + text.String() + `</soap:Text></soap:Reason>`
	}
	switch {
	case status == http.StatusUnauthorized:
	case r.version12 && code12 == "Sender":
		status = http.StatusBadRequest
	default:
		status = http.StatusInternalServerError
	}
	r.write(w, status, `<soap:Fault>`+fault+`</soap:Fault>`)
}

func (r *Request) write(w http.ResponseWriter, status int, body string) {
	namespace, contentType := namespace11, "text/xml"
	if r.version12 {
		namespace, contentType = namespace12, "application/soap+xml"
	}
	w.Header().Set("Content-Type", contentType+"; charset=utf-8")
	w.WriteHeader(status)
	fmt.Fprintf(w, `<?xml version="1.0" encoding="UTF-8"?><soap:Envelope xmlns:soap="%s"><soap:Body>%s</soap:Body></soap:Envelope>`, namespace, body)
}

type idoc struct {
	number    string
	materials int
}

// Packet is what the reply says about the IDocs in an envelope. It keeps nothing of the document in memory.
type Packet struct {
	root  string
	idocs []idoc
}

// packet reads the request. A job type that does not read its payloads may have taken one that is not XML.
func (r *Request) packet() Packet {
	text, err := xmltree.Decode(r.body, r.contentType)
	if err != nil {
		return Packet{}
	}
	tree, err := xmltree.Parse(text)
	if err != nil {
		return Packet{}
	}
	return PacketOf(tree)
}

// PacketOf returns the packet in an envelope that has been parsed.
func PacketOf(tree *xmltree.Tree) (p Packet) {
	if body := tree.Child(0, "Body"); body != 0 && tree.Elements[body].Next > body+1 {
		p.root = strings.Clone(tree.Elements[body+1].Name)
	}
	for path := range tree.Find("IDOC") {
		var found idoc
		for child := range tree.Children(path[len(path)-1]) {
			switch name := tree.Elements[child].Name; {
			case materialSegment.MatchString(name):
				found.materials++
			case name == "EDI_DC40" || name == "EDI_DC":
				if number := tree.ChildText(child, "DOCNUM"); transferID.MatchString(number) {
					found.number = strings.Clone(number)
				}
			}
		}
		p.idocs = append(p.idocs, found)
	}
	return p
}
