package matmas_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/matmas"
)

func TestAFieldWithAnElementInsideIsRefusedAndNotReadAsEmpty(t *testing.T) {
	withText := func(segment string) processors.Payload {
		return processors.Payload{Data: []byte(`<MATMAS05><IDOC><E1MARAM>&#13;
			<!-- a <note> --><MATNR>7</MATNR><E1MAKTM><SPRAS>E</SPRAS>` + segment + `</E1MAKTM></E1MARAM></IDOC></MATMAS05>`)}
	}
	splitter, _ := matmas.Type().Processor.(processors.Splitter)
	const cause = "has the element <b> inside its field MAKTX"
	for _, field := range []string{`one <b>two</b> three`, `<b>two</b> three`, `<![CDATA[one]]><b/>`, `<b>two</b>`} {
		_, err := splitter.Split(withText(`<MAKTX>` + field + `</MAKTX>`))
		assert.ErrorContains(t, err, cause, field)
	}
	mixed := withText(`<MAKTX>one <b>two</b></MAKTX>`)
	_, err := idoc.Reader{}.Split(mixed)
	assert.ErrorContains(t, err, cause)
	_, err = idoc.Reader{}.Document(mixed)
	assert.ErrorContains(t, err, cause)

	_, err = splitter.Split(withText(`<MAKTX>one &lt;b&gt;</MAKTX><ZNOTE> <TEXT>a segment of one's own</TEXT> </ZNOTE>`))
	assert.NoError(t, err)
}
