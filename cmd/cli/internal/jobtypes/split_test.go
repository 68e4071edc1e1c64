package jobtypes

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
)

const materialOrOrder = `queue: [{idoc: material, prefix: "in:"}, {idoc: E1EDK01/BELNR, prefix: "order:"}]`

func anIDoc(number int, segments string) string {
	return fmt.Sprintf("<IDOC><EDI_DC40><DOCNUM>%d</DOCNUM><SNDPRN>S</SNDPRN></EDI_DC40>%s</IDOC>", number, segments)
}

func aMaterial(number string) string { return "<E1MARAM><MATNR>" + number + "</MATNR></E1MARAM>" }
func anOrder(number string) string   { return "<E1EDK01><BELNR>" + number + "</BELNR></E1EDK01>" }

func inEnvelope(body string) string {
	return `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>` + body + `</s:Body></s:Envelope>`
}

// split also checks that each part is a single message in the same queue when it is read again, as the guard for changed rules and a resubmit do.
func split(t *testing.T, jobType processors.Type, packet processors.Payload) (parts []processors.Part, queues []string) {
	t.Helper()
	parts, err := intake.Split(jobType, packet)
	require.NoError(t, err)
	for _, part := range parts {
		again, err := intake.Single(jobType, part.Payload)
		require.NoError(t, err)
		assert.Equal(t, part.Queue, again.Queue)
		queues = append(queues, part.Queue)
	}
	return parts, queues
}

func TestAListOfSelectorsIsTriedForEachIDocOfAPacket(t *testing.T) {
	materials := anIDoc(2, aMaterial("007")+aMaterial("B"))
	packet := inEnvelope("<P>" + anIDoc(1, anOrder("45")) + materials + anIDoc(3, anOrder("46")) + "</P>")
	for _, rule := range []string{
		materialOrOrder,
		`queue: [{idoc: E1EDK01/BELNR, prefix: "order:"}, {json: id}, {idoc: material, prefix: "in:"}]`,
		`queue: [{xpath: /Envelope/Body/P/IDOC/E1EDK01/BELNR, prefix: "order:"}, {idoc: material, prefix: "in:"}]`,
	} {
		sap := hook(t, rule)
		parts, queues := split(t, sap, payload(packet))
		require.Equal(t, []string{"order:45", "in:7", "in:B", "order:46"}, queues, rule)
		assert.Equal(t, 3, strings.Count(parts[0].Acknowledger.Acknowledge(nil), "<IdocAssign>"))

		resent, _ := split(t, sap, payload("<MATMAS05>"+materials+"</MATMAS05>"))
		assert.Equal(t, []string{parts[1].Key, parts[2].Key}, []string{resent[0].Key, resent[1].Key})
		assert.NotEmpty(t, parts[0].Key)
	}
}

func TestAnIDocIsSplitByMaterialOnlyIfThatNamesItsQueue(t *testing.T) {
	_, queues := split(t, hook(t, "queue: [{idoc: sender}, {idoc: material}]"), payload("<P>"+anIDoc(1, aMaterial("A")+aMaterial("B"))+"</P>"))
	assert.Equal(t, []string{"S"}, queues)
}

func TestAListTakesOtherFormatsBesideIDocs(t *testing.T) {
	jobType := hook(t, "queue: [{idoc: material}, {xpath: //ID}, {json: order}, {json: order.id}, {idoc: docnum}]")
	for text, want := range map[string]string{
		`{"order":{"id":5}}`: "5", "<o><ID>6</ID></o>": "6", "<P>" + anIDoc(9, aMaterial("")) + "</P>": "9",
	} {
		_, queues := split(t, jobType, payload(text))
		assert.Equal(t, []string{want}, queues)
	}
}

func TestAMixedFlatFileIsCountedAsItsMaterialsShow(t *testing.T) {
	control := func(number int) string { return fmt.Sprintf("%-13s%016d\n", "EDI_DC40", number) }
	const text = "Düse"
	material := control(1) + fmt.Sprintf("%-63s005PUMP\n%-63s005D%s%sDE\n", "E2MARAM005", "E2MAKTM001", text, strings.Repeat(" ", 40-len(text)))
	want, err := intake.Single(matmas.Type(), payload(material))
	require.NoError(t, err)

	jobType := hook(t, "queue: [{xpath: //ID}, {idoc: material}, {idoc: docnum}]")
	parts, queues := split(t, jobType, payload(material+control(2)+fmt.Sprintf("%-63sEUR\n", "E2EDK01005")))
	assert.Equal(t, []string{"PUMP", "0000000000000002"}, queues)
	assert.Contains(t, parts[0].Payload.ContentType, "columns=bytes")
	assert.Equal(t, want.Key, parts[0].Key)
}

func TestAListRefusesWhatItFindsNoClearValueIn(t *testing.T) {
	const withFallback = "queue: [{idoc: material}, {json: id}, {json: other}, {idoc: sender}]"
	for _, c := range []struct{ rule, payload, want string }{
		{materialOrOrder, "<P>" + anIDoc(1, anOrder("45")) + anIDoc(2, "<E1KNA1M/>") + "</P>",
			"message 2 of 2: none of the 2 selectors of the job's queue finds a value: IDoc 2 is of type P with no E1MARAM segment"},
		{materialOrOrder, "<P>" + anIDoc(1, anOrder("")) + "</P>", "no value at E1EDK01/BELNR"},
		{materialOrOrder, "<P><IDOC>", "malformed XML"},
		{withFallback, "<P>" + anIDoc(1, aMaterial("A")+aMaterial("")) + "</P>", "has no material number"},
		{withFallback, `{"id":1,"id":2,"other":3}`, `repeats the key "id"`},
	} {
		_, err := intake.Split(hook(t, c.rule), payload(c.payload))
		assert.ErrorContains(t, err, c.want, c)
	}
	for _, keys := range []string{"queue: []", "queue: ", "queue: [{prefix: a}]"} {
		_, err := load(t, "SAP-I-01: {"+keys+"}")
		assert.ErrorContains(t, err, "line 2: job_types.SAP-I-01.queue", keys)
	}
}

func TestAPacketCannotGrowBeyondItsLimitOneIDocAtATime(t *testing.T) {
	growing := anIDoc(2, "<Z1HEAD>"+strings.Repeat("x", 1<<20)+"</Z1HEAD>"+strings.Repeat(aMaterial("A"), 50))
	_, err := intake.Split(hook(t, materialOrOrder), payload("<P>"+anIDoc(1, anOrder("45"))+growing+growing+"</P>"))
	assert.ErrorContains(t, err, "grows by more than 96 MiB")
}

func TestAnAttributeHasEveryMatchOfItsSelector(t *testing.T) {
	const plants = "<E1MARAM><MATNR>007</MATNR><E1MARCM><WERKS>0010</WERKS></E1MARCM><E1MARCM/><E1MARCM><WERKS> 1000 </WERKS></E1MARCM></E1MARAM>"
	packet := "<P>" + anIDoc(1, plants+aMaterial("008")) + "</P>"
	for _, c := range []struct {
		selector, payload string
		want              []string
	}{
		{"xpath: //E1MARCM/WERKS", packet, []string{"0010", "1000"}},
		{"idoc: E1MARCM/WERKS", packet, []string{"0010", "1000"}},
		{"xpath: //MATNR", packet, []string{"7", "8"}},
		{"idoc: material", packet, []string{"7", "8"}},
		{"idoc: material", "<P>" + anIDoc(1, anOrder("45")) + "</P>", nil},
		{"json: lines.#.sku", `{"lines":[{"sku":"A"},{"sku":null},{"sku":[1.0,{}]}]}`, []string{"A", "1"}},
		{"json: lines.#.sku", `{"lines":[{"sku":"A"},{"sku":"B","sku":"C"}]}`, nil},
	} {
		attributes, err := hook(t, "attributes: {a: {"+c.selector+"}}").AttributeValues(payload(c.payload))
		require.NoError(t, err)
		assert.Equal(t, c.want, attributes["a"], c)
	}
}

type closable struct {
	processors.Func
	closed bool
}

func (*closable) Expansion() int { return 1 }

func (c *closable) Close() error {
	c.closed = true
	return nil
}

func TestAProcessorThatIsGivenASplitterKeepsItsExpansionAndIsClosed(t *testing.T) {
	inner := new(closable)
	wrapped := withSplitter(inner, config.JobType{Queue: []config.Queue{{Selector: config.Selector{IDoc: "docnum"}}}})
	require.Implements(t, (*processors.Splitter)(nil), wrapped)
	assert.Equal(t, 1, wrapped.(processors.Expander).Expansion())
	require.NoError(t, wrapped.(io.Closer).Close())
	assert.True(t, inner.closed)
}
