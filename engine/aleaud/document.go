package aleaud

import (
	"encoding/xml"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors/idoc/soap"
)

const (
	contentType      = "text/xml; charset=utf-8"
	maxConfirmations = 500 // in one document
)

// confirmation is one IDoc's new status.
type confirmation struct {
	idoc   domain.IDoc
	first  uuid.UUID // the IDoc's first job
	status status
	text   string
}

// batches divides confirmations into documents, whose IDocs must agree in all that the control record answers.
func batches(all []confirmation) (batches [][]confirmation) {
	type parties struct {
		client           string
		sender, receiver domain.Partner
	}
	for _, same := range groupBy(all, func(c confirmation) parties { return parties{c.idoc.Client, c.idoc.Sender, c.idoc.Receiver} }) {
		batches = slices.AppendSeq(batches, slices.Chunk(same, maxConfirmations))
	}
	return batches
}

// groupBy keeps the order of the groups' first members, and the order within each.
func groupBy[K comparable](all []confirmation, key func(confirmation) K) (groups [][]confirmation) {
	places := map[K]int{}
	for _, c := range all {
		place, known := places[key(c)]
		if !known {
			place = len(groups)
			places[key(c)] = place
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], c)
	}
	return groups
}

// These are the segments of an ALEAUD01, with their fields in SAP's order.
type (
	aleaud01 struct {
		XMLName xml.Name `xml:"ALEAUD01"`
		IDOC    struct {
			Begin   int           `xml:"BEGIN,attr"`
			Control controlRecord `xml:"EDI_DC40"`
			E1ADHDR []e1adhdr
		}
	}
	controlRecord struct {
		Segment                        int `xml:"SEGMENT,attr"`
		TABNAM                         string
		MANDT                          string `xml:",omitempty"`
		DIRECT, IDOCTYP, MESTYP        string
		SNDPOR, SNDPRT, SNDPFC, SNDPRN string `xml:",omitempty"`
		RCVPOR, RCVPRT, RCVPFC, RCVPRN string `xml:",omitempty"`
	}
	e1adhdr struct {
		Segment  int `xml:"SEGMENT,attr"`
		MESTYP   string
		LongName string `xml:"MESTYP_LNG"`
		E1STATE  []e1state
	}
	e1state struct {
		Segment        int `xml:"SEGMENT,attr"`
		DOCNUM         string
		STATUS         status
		STATXT, STATYP string
		E1PRTOB        e1prtob
	}
	e1prtob struct {
		Segment        int `xml:"SEGMENT,attr"`
		DOCNUM, OBJKEY string
	}
)

// document writes one of the batches.
func document(batch []confirmation) ([]byte, error) {
	from, to := batch[0].idoc.Receiver, batch[0].idoc.Sender
	var doc aleaud01
	doc.IDOC.Begin = 1
	doc.IDOC.Control = controlRecord{
		Segment: 1, TABNAM: "EDI_DC40", MANDT: batch[0].idoc.Client, DIRECT: "2", IDOCTYP: "ALEAUD01", MESTYP: "ALEAUD",
		SNDPOR: from.Port, SNDPRT: from.Type, SNDPFC: from.Function, SNDPRN: from.Number,
		RCVPOR: to.Port, RCVPRT: to.Type, RCVPFC: to.Function, RCVPRN: to.Number,
	}
	for _, same := range groupBy(batch, func(c confirmation) string { return c.idoc.MessageType }) {
		name := same[0].idoc.MessageType
		header := e1adhdr{Segment: 1, MESTYP: fmt.Sprintf("%.6s", name), LongName: fmt.Sprintf("%.30s", name)}
		for _, c := range same {
			header.E1STATE = append(header.E1STATE, e1state{
				Segment: 1, DOCNUM: c.idoc.Number, STATUS: c.status, STATXT: fmt.Sprintf("%.70s", c.text), STATYP: messageTypes[c.status],
				E1PRTOB: e1prtob{Segment: 1, DOCNUM: soap.DbID(c.first), OBJKEY: c.first.String()},
			})
		}
		doc.IDOC.E1ADHDR = append(doc.IDOC.E1ADHDR, header)
	}
	text, err := xml.Marshal(doc)
	return append([]byte(xml.Header), text...), err
}
