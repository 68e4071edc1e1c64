package xmltree

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMalformedXMLIsRefusedWithItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"<a>\n <b></c></a>":    "line 2, column 5: </c> does not close <b> of line 2, column 2",
		"<a><b>1</b>":          "ends before </a>",
		"<a>ä & b</a>":         "line 1, column 6: \"& b\" is no character",
		"<a>&#0;</a>":          "is no character",
		"<a>\x00</a>":          "control character U+0000",
		"<a/><a/>":             "after the end of the root element",
		"<a/>x":                "outside the root element",
		"<a b=1/>":             "needs a value in straight quotes",
		"<a b='1' b='2'/>":     "is repeated",
		"<a><!-- </a>":         "never closed",
		"<a>1 < 2</a>":         "write it as &lt;",
		"<?xml version='1'?> ": "has no element",
		`<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>`: "entities from a DTD are not resolved",
		strings.Repeat("<a>", MaxDepth+1):             "deeper than the limit of 64",
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestADTDIsPassedOver(t *testing.T) {
	tree, err := Parse(`<!DOCTYPE a [<!-- it's > --><!ENTITY e "a > b">]><a>1</a>`)
	require.NoError(t, err)
	assert.Equal(t, "1", tree.Elements[0].Text)
}

// standard reads a document with encoding/xml.
func standard(text string) (elements []Element, err error) {
	var open []int
	for d := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return elements, nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			open, elements = append(open, len(elements)), append(elements, Element{Name: token.Name.Local})
		case xml.CharData:
			if len(open) > 0 {
				elements[open[len(open)-1]].Text += string(token)
			}
		case xml.EndElement:
			i := open[len(open)-1]
			e := &elements[i]
			open = open[:len(open)-1]
			e.Text, e.Next = strings.TrimSpace(e.Text), int32(len(elements))
			if len(elements) > i+1 {
				e.Text = ""
			}
		}
	}
}

func FuzzWhatIsReadIsWhatTheStandardLibraryReads(f *testing.F) {
	f.Add("<?xml version=\"1.0\"?>\r\n<n:a xmlns:n='u' b=\"&lt;>\">x<b> 1\r\n2&#x41;&#66;&amp; </b><c/><d>a<!--c-->b<![CDATA[<&]]></d></n:a >")
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := Parse(text)
		if err != nil || !utf8.ValidString(text) || strings.Contains(text, "<!DOCTYPE") {
			return
		}
		want, err := standard(text)
		if err != nil {
			return // it is stricter about names and comments
		}
		require.Len(t, tree.Elements, len(want))
		for i, e := range tree.Elements {
			require.Equal(t, want[i], Element{Name: e.Name, Text: e.Text, Next: e.Next})
		}
	})
}
