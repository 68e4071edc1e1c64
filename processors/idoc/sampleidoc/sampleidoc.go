// Package sampleidoc makes MATMAS IDocs of a realistic shape and size, for the demo, benchmarks and tests.
package sampleidoc

import (
	"fmt"
	"hash/fnv"
	"html"
	"strings"
	"time"
)

// ContentType is that of the IDocs.
const ContentType = "text/xml; charset=utf-8"

var products = [...]struct{ english, german, kind, unit string }{
	{"Ball bearing", "Kugellager", "ROH", "PCE"},
	{"Gear housing", "Getriebegehäuse", "HALB", "PCE"},
	{"Hydraulic oil", "Hydrauliköl", "HIBE", "LTR"},
	{"Steel sheet", "Stahlblech", "ROH", "KGM"},
	{"Coolant pump", "Kühlmittelpumpe", "FERT", "PCE"},
	{"Drive belt", "Antriebsriemen", "HAWA", "MTR"},
}

func hash(number string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(number))
	return h.Sum64()
}

// Description is the English description that a material has after a revision.
func Description(number string, revision int) string {
	return fmt.Sprintf("%s, revision %d", products[hash(number)%uint64(len(products))].english, revision)
}

// Material returns a material's message of a revision, counted from 1. The same
// arguments give the same bytes. DOCNUM is a hash of the number plus the revision,
// so no two revisions of a material share one.
func Material(number string, revision int) []byte {
	h := hash(number)
	product := products[h%uint64(len(products))]
	function := "004"
	if revision == 1 {
		function = "009"
	}
	field, value := "MATNR", number
	if len(number) > 18 {
		field = "MATNR_LONG"
	} else if strings.Trim(number, "0123456789") == "" {
		value = strings.Repeat("0", 18-len(number)) + number
	}
	serial := time.Date(2025, time.March, 3, 6, 0, revision, 0, time.UTC).Format("20060102150405")
	return fmt.Appendf(make([]byte, 0, len(template)+256), template,
		h%9e15+uint64(revision), serial[:8], serial[8:], function, field, html.EscapeString(value),
		product.kind, product.unit, Description(number, revision), product.german, revision, 1+h%90)
}

const template = `<?xml version="1.0" encoding="UTF-8"?>
<MATMAS05><IDOC BEGIN="1">
<EDI_DC40 SEGMENT="1"><TABNAM>EDI_DC40</TABNAM><MANDT>200</MANDT><DOCNUM>%016[1]d</DOCNUM><DIRECT>1</DIRECT><IDOCTYP>MATMAS05</IDOCTYP><MESTYP>MATMAS</MESTYP>` +
	`<SNDPOR>SAPPRD</SNDPOR><SNDPRT>LS</SNDPRT><SNDPRN>PRDCLNT200</SNDPRN><RCVPRT>LS</RCVPRT><RCVPRN>JOBLEDGER</RCVPRN>` +
	`<CREDAT>%[2]s</CREDAT><CRETIM>%[3]s</CRETIM><SERIAL>%[2]s%[3]s</SERIAL></EDI_DC40>
<E1MARAM SEGMENT="1"><MSGFN>%[4]s</MSGFN><%[5]s>%[6]s</%[5]s><MTART>%[7]s</MTART><MBRSH>M</MBRSH><MATKL>0%[12]d</MATKL><MEINS>%[8]s</MEINS>` +
	`<BRGEW>%[12]d.500</BRGEW><NTGEW>%[12]d.000</NTGEW><GEWEI>KGM</GEWEI>
<E1MAKTM SEGMENT="1"><MSGFN>%[4]s</MSGFN><SPRAS>D</SPRAS><MAKTX>%[10]s, Stand %[11]d</MAKTX><SPRAS_ISO>DE</SPRAS_ISO></E1MAKTM>
<E1MAKTM SEGMENT="1"><MSGFN>%[4]s</MSGFN><SPRAS>E</SPRAS><MAKTX>%[9]s</MAKTX><SPRAS_ISO>EN</SPRAS_ISO></E1MAKTM>
<E1MARCM SEGMENT="1"><MSGFN>%[4]s</MSGFN><WERKS>2100</WERKS><DISMM>PD</DISMM></E1MARCM>
</E1MARAM>
</IDOC></MATMAS05>
`
