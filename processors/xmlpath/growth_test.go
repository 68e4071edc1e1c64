package xmlpath

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFunctionIsStoppedBeforeItMakesTooLongAText(t *testing.T) {
	document, err := Parse("<a><c k='1'><long>" + strings.Repeat("x", 1<<20+1) + "</long>" + strings.Repeat("<b/>", 1000) + "</c></a>")
	require.NoError(t, err)
	for _, path := range []string{
		"replace(//long, 'x', //long)",
		"fn:replace (//long, '.+', '" + strings.Repeat("$0", 200) + "')",
		"string-join(//b, //long)",
		"translate('a', //long, '')",
		"//c[replace(long, 'x', long) = 'y']",
		"//c[replace(long, 'x', long[../@k = 1]) = 'y']",
		"//c[string-join(b[../@k = 1], long) = 'y']",
		"string-join(//c[string-join(b, long) = ''], ',')",
		strings.Repeat("replace(", 3) + "'x'" + strings.Repeat(", 'x', '"+strings.Repeat("x", 1000)+"')", 3),
	} {
		_, err := document.All(path)
		assert.Equal(t, errGrowth, err, "%.80s", path)
	}
}

func TestTheChecksOfGrowthChangeNoValue(t *testing.T) {
	document, err := Parse(`<a><c k="1"><n>4-7</n><b>p</b><b>q</b><s>+</s></c><c k="2"><n>1-1</n><b>r</b><replace>z</replace></c></a>`)
	require.NoError(t, err)
	for path, want := range map[string]string{
		`replace(//n, '-', '')`:                                                    "47",
		`replace(//n, '(\d)-(\d)', "$2,)'$1")`:                                     "7,)'4",
		`replace(//c[@k = 2]/n, '-', //s)`:                                         "1+1",
		`translate(a/c[@k = 2]/n, '1', '2')`:                                       "2-2",
		`string-join(//b, ', ')`:                                                   "p, q, r",
		`string-join(//c[@k = 1]/b, //s)`:                                          "p+q",
		`translate(//n, '47', 'ab')`:                                               "a-b",
		`//c[replace(n, '-', '') = '11']/replace`:                                  "z",
		`//c[string-join(b, s) = 'p+q' and n = '4-7']/@k`:                          "1",
		`//c[string-join(b[. != 'p'], '') = 'q']/n`:                                "4-7",
		`//c[translate(position(), '2', 'x') = 'x']/n`:                             "1-1",
		`concat('replace(', translate(//s, '+', '-'), ')')`:                        "replace(-)",
		strings.Repeat("replace(", 20) + "//n" + strings.Repeat(", '-', '-')", 20): "4-7",
	} {
		got, err := document.All(path)
		require.NoError(t, err, path)
		assert.Equal(t, []string{want}, got, path)
	}
}
