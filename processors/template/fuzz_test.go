package template_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/template"
)

func FuzzAValueStaysTextInAURL(f *testing.F) {
	f.Add("https://mes.example.com/materials/{queue}?plant={queue}", "a/b?c=d&e#f")
	f.Add("http://user:password@[::1]:80/größe {{1}}/{queue}.json", "Öl %2F")
	f.Add("https://mes.example.com/%{queue}", "2F")
	f.Add("https://mes.example.com/?share=%{queue}", "2F")
	f.Fuzz(func(t *testing.T, text, value string) {
		parsed, err := template.ParseURL(text)
		if err != nil {
			return
		}
		expanded, err := parsed.Expand(&processors.Job{Queue: value})
		if err != nil {
			return
		}
		sent, err := url.Parse(expanded.String())
		require.NoError(t, err)
		require.Equal(t, parsed.Sample.Host, sent.Host)
		require.Equal(t, parsed.Sample.Fragment == "", sent.Fragment == "")
		plain, err := parsed.Expand(&processors.Job{Queue: "x"})
		require.NoError(t, err)
		require.Equal(t, strings.Count(plain.EscapedPath(), "/"), strings.Count(sent.EscapedPath(), "/"))
		require.Equal(t, strings.Count(plain.RawQuery, "&"), strings.Count(sent.RawQuery, "&"))
		require.Len(t, sent.Query(), len(plain.Query()))
	})
}
