package idoc

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
)

// maxControlBytes bounds a field that an acknowledgement repeats. SAP's own have at most 30 characters.
const maxControlBytes = 40

var idocNumber = regexp.MustCompile(`^\d{1,16}$`)

// ToAcknowledge returns those of a payload's IDocs that an ALEAUD can confirm. It leaves out an ALEAUD,
// an IDoc without DOCNUM or SNDPRN, and one whose control record has values that SAP cannot have written.
func ToAcknowledge(payload processors.Payload) (idocs []domain.IDoc) {
	for _, m := range readControls(payload) {
		valid := true
		field := func(name string) string {
			value := m.Control().Field(name)
			valid = valid && (value == "" || len(value) <= maxControlBytes && domain.CheckName(name, value) == nil)
			return strings.Clone(value)
		}
		idoc := domain.IDoc{
			Number: field("DOCNUM"), Client: field("MANDT"), MessageType: field("MESTYP"), Test: m.IsTest(),
			Sender:   domain.Partner{Port: field("SNDPOR"), Type: field("SNDPRT"), Function: field("SNDPFC"), Number: field("SNDPRN")},
			Receiver: domain.Partner{Port: field("RCVPOR"), Type: field("RCVPRT"), Function: field("RCVPFC"), Number: field("RCVPRN")},
		}
		numbered := idocNumber.MatchString(idoc.Number) && strings.Trim(idoc.Number, "0") != ""
		isALEAUD := strings.EqualFold(idoc.MessageType, "ALEAUD") || len(m.Segments("E1ADHDR")) > 0
		if valid && numbered && idoc.Sender.Number != "" && !isALEAUD {
			idocs = append(idocs, idoc)
		}
	}
	return idocs
}

// readControls returns a message per IDoc, for the sake of its control record, and none for a payload that is no IDoc.
func readControls(payload processors.Payload) []Message {
	// Most payloads are no IDocs, and are told by a search. UTF-16 has NULs between the letters.
	if !bytes.Contains(payload.Data, []byte("EDI_DC")) && !bytes.Contains(payload.Data, []byte("E\x00D\x00I\x00_\x00D\x00C")) {
		return nil
	}
	messages, err := Reader{}.Read(payload)
	if err != nil {
		// The control record counts also in an IDoc whose texts only its receiver can read.
		messages, _ = Reader{}.Read(processors.Payload{Data: asciiLines(payload.Data)})
	}
	return messages
}
