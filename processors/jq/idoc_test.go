package jq_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/jq"
)

// record returns a line of a flat file with texts at columns, which count bytes.
func record(texts map[int]string) string {
	line := []byte(strings.Repeat(" ", 1063))
	for column, text := range texts {
		copy(line[column-1:], text)
	}
	return strings.TrimRight(string(line), " ") + "\r\n"
}

var (
	flatControl  = record(map[int]string{1: "EDI_DC40", 14: "0000000000000042", 36: "1", 100: "MATMAS", 130: "ABC", 278: "MES", 505: "20260101120000"})
	flatMaterial = record(map[int]string{
		1: "E2MARAM009", 50: "000001000000", 67: "000000000000004711", 141: "FERT", 146: "L001", 173: "EA", 329: "1.500", 916: "X", 989: "OLD-1",
	})
	flatText = record(map[int]string{1: "E2MAKTM001", 50: "000002000001", 67: "D", 68: "Gehäuse & Deckel", 108: "DE"})
)

const xmlIDoc = `<n:MATMAS05 xmlns:n="urn:n"><IDOC BEGIN="1">
  <EDI_DC40 SEGMENT="1"><TABNAM>EDI_DC40</TABNAM><DOCNUM>0000000000000042</DOCNUM><DIRECT>1</DIRECT><MESTYP>MATMAS</MESTYP>
    <MESCOD>ABC</MESCOD><RCVPRN>MES</RCVPRN><SERIAL>20260101120000</SERIAL></EDI_DC40>
  <E1MARAM SEGMENT="1"><MATNR>000000000000004711</MATNR><LVORM/><MTART> FERT </MTART><MATKL>L001</MATKL><MEINS>EA</MEINS>
    <NTGEW>1.500</NTGEW><_-CWM_-TARA>X</_-CWM_-TARA><MATNR_LONG> </MATNR_LONG><BISMT_LONG>OLD-1</BISMT_LONG>
    <E1MAKTM SEGMENT="1"><SPRAS>D</SPRAS><MAKTX>Gehäuse &amp; Deckel</MAKTX><SPRAS_ISO>DE</SPRAS_ISO></E1MAKTM>
  </E1MARAM></IDOC></n:MATMAS05>`

func TestAnIDocIsTheSameDocumentInEveryForm(t *testing.T) {
	const want = `{
		"EDI_DC40": {"TABNAM": "EDI_DC40", "DOCNUM": "0000000000000042", "DIRECT": "1", "MESTYP": "MATMAS", "MESCOD": "ABC", "RCVPRN": "MES", "SERIAL": "20260101120000"},
		"E1MARAM": [{
			"MATNR": "000000000000004711", "MTART": "FERT", "MATKL": "L001", "MEINS": "EA", "NTGEW": "1.500", "_-CWM_-TARA": "X", "BISMT_LONG": "OLD-1",
			"E1MAKTM": [{"SPRAS": "D", "MAKTX": "Gehäuse & Deckel", "SPRAS_ISO": "DE"}]
		}]}`
	flat := flatControl + flatMaterial + flatText
	for form, payload := range map[string]string{
		"XML":                      xmlIDoc,
		"XML with a mark":          "\uFEFF\n" + xmlIDoc,
		"SOAP":                     `<s:Envelope xmlns:s="urn:s"><s:Body>` + xmlIDoc + `</s:Body></s:Envelope>`,
		"XML with E2 names":        strings.NewReplacer("E1MARAM", "E2MARAM005", "E1MAKTM", "E2MAKTM").Replace(xmlIDoc),
		"flat, counting bytes":     flat,
		"flat, from Unicode":       strings.NewReplacer("EDI_DC40  ", "EDI_DC40_U", "Deckel", "Deckel ").Replace(flat),
		"flat, with a mark":        "\uFEFF" + flat,
		"flat, with E1 names only": strings.Replace(flat, "E2MARAM009", "E1MARAM   ", 1),
	} {
		in := input(payload)
		assert.NoError(t, jq.Check(in.Payload), form)
		got, err := mapped(t, `.`, in)
		require.NoError(t, err, form)
		assert.JSONEq(t, want, got, form)
	}
}

func TestSegmentsOfAnyIDocAreLists(t *testing.T) {
	got, err := mapped(t, `.`, input(`<X><IDOC><E2EDK01005><A>1</A><Z2OWN000 SEGMENT="1"/></E2EDK01005><E1P0001><A>2</A></E1P0001><E2P0002><A>3</A></E2P0002>
		<E1EDK01><A>4</A><E1EDK02/><Z1FLAG/></E1EDK01></IDOC></X>`))
	require.NoError(t, err)
	assert.JSONEq(t, `{"EDI_DC40": {}, "E1EDK01": [{"A": "1", "Z1OWN000": [{}]}, {"A": "4", "E1EDK02": [{}]}], "E1P0001": [{"A": "2"}], "E1P0002": [{"A": "3"}]}`, got)
}

func TestAnIDocThatHasNoOneReadingIsAnError(t *testing.T) {
	for payload, cause := range map[string]string{
		`<X><IDOC/><IDOC/></X>`:                                "a packet of 2 IDocs. Give the job type a queue",
		`<X><IDOC><E1A><F>1</F><F>2</F></E1A></IDOC></X>`:      "has F twice in one E1A",
		`<X><IDOC><E1A><F>1</F><F><G/></F></E1A></IDOC></X>`:   "has F both as a field and as a segment",
		`<X><IDOC><EDI_DC40/><EDI_DC40/><E1A/></IDOC></X>`:     "two control records",
		`<X><IDOC><E1A><F>1</F></E1A><E1A><F>2</F></E1A></IDO`: "malformed XML",
	} {
		_, err := mapped(t, `.E1A`, input(payload))
		assert.ErrorContains(t, err, cause)
	}
}

func TestAFlatIDocWithDataThatHasNoNameIsRefused(t *testing.T) {
	plant := record(map[int]string{1: "E2MARCM008", 50: "000003000001", 67: "1000"})
	longer := record(map[int]string{1: "E2MARAM010", 50: "000001000000", 67: "A", 1029: "X"})
	// After the ×, which takes two bytes, every field could begin in either of two columns.
	unclear := record(map[int]string{1: "E2MARAM009", 50: "000001000000", 67: "A", 244: "10×20", 329: "1.500", 343: "KGM"})
	for payload, cause := range map[string]string{
		flatControl + flatMaterial + flatText + plant: "IDoc 42 is a flat file with the segment E1MARCM (written E2MARCM008), whose layout is not known",
		flatControl + longer:                          "segment E1MARAM (written E2MARAM010) goes on after column 1028",
		flatControl + unclear:                         "do not show whether the columns count characters or bytes",
	} {
		in := input(payload)
		assert.ErrorContains(t, jq.Check(in.Payload), cause)
		_, err := mapped(t, `.EDI_DC40.MESTYP`, in) // as for a job that came before its type had a map
		assert.ErrorContains(t, err, cause)
	}
}

func TestSplittingAPacketDoesNotGuessHowItsColumnsCount(t *testing.T) {
	packet := strings.Repeat(flatControl+flatMaterial+flatText, 2)
	messages, err := idoc.Reader{}.Read(processors.Payload{Data: []byte(packet)})
	require.NoError(t, err)
	got, err := mapped(t, `.E1MARAM[0].E1MAKTM[0] | [.MAKTX, .SPRAS_ISO]`, &jq.Input{Payload: messages[1].Part("").Payload})
	require.NoError(t, err)
	assert.Equal(t, `["Gehäuse & Deckel","DE"]`, got)
}

func BenchmarkThreeConditions(b *testing.B) {
	var plants strings.Builder
	for i := 0; plants.Len()+len(xmlIDoc) < 3000; i++ {
		fmt.Fprintf(&plants, `<E1MARCM SEGMENT="1"><MSGFN>005</MSGFN><WERKS>%d</WERKS><PSTAT>VEDLB</PSTAT><EKGRP>001</EKGRP><DISMM>PD</DISMM>`+
			`<DISPO>100</DISPO><PLIFZ>10</PLIFZ><BESKZ>F</BESKZ><MINBE>0.000</MINBE><EISBE>5.000</EISBE></E1MARCM>`, 1000+i)
	}
	conditions := []*jq.Expression{
		compile(b, `.EDI_DC40.MESTYP == "MATMAS"`), compile(b, `any(.E1MARAM[]?.E1MARCM[]?; .WERKS == "1005")`), compile(b, `.E1MARAM[0].MTART == "FERT"`),
	}
	for form, payload := range map[string]string{
		"XML":  strings.Replace(xmlIDoc, "</E1MARAM>", plants.String()+"</E1MARAM>", 1),
		"flat": flatControl + flatMaterial + strings.Repeat(strings.ReplaceAll(flatText, "ä", "ae"), 13),
	} {
		b.Run(form, func(b *testing.B) {
			data := []byte(payload)
			b.ReportAllocs()
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				in := &jq.Input{Payload: processors.Payload{Data: data}}
				for _, condition := range conditions {
					if _, err := condition.Holds(b.Context(), in); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
