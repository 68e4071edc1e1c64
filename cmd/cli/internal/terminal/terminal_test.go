package terminal_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

const unruly = "a\x1b[2J\r\n\t\u009b\u202e\x7fü"

func TestATableShowsControlCharactersAndLinesUpWideOnes(t *testing.T) {
	var out strings.Builder
	table := terminal.NewTable(&out, "NAME", "TEXT")
	table.Row("泵组件", unruly)
	table.Row("x", "\xff")
	require.NoError(t, table.Flush())
	assert.Equal(t, "NAME    TEXT\n"+`泵组件  a\x1b[2J\r\n\t\u009b\u202e\x7fü`+"\nx       \uFFFD\n", out.String())
}

func TestAJSONListIsOneArrayThatKeepsItsTextAndCannotSteer(t *testing.T) {
	for _, pages := range [][][]string{{}, {{}}, {{unruly}, {}, {"<b>", "c"}}} {
		var out strings.Builder
		list, want := terminal.JSONList[string](&out), []string{}
		for _, page := range pages {
			require.NoError(t, list.Add(page))
			want = append(want, page...)
		}
		require.NoError(t, list.Close())
		var got []string
		require.NoError(t, json.Unmarshal([]byte(out.String()), &got))
		assert.Equal(t, want, got)
		assert.False(t, strings.ContainsAny(out.String(), "\x1b\u009b\u202e\x7f"))
	}
}

func TestProgressOffATerminalIsPlainLines(t *testing.T) {
	var out strings.Builder
	progress := terminal.NewProgress(&out, "Running")
	for _, done := range []int64{0, 0, 1_234_000, 1_234_000} {
		progress.Set(done, 1_234_000)
	}
	progress.Close()
	assert.Equal(t, "Running 0 of 1,234,000 (0%)\nRunning 1,234,000 of 1,234,000 (100%)\n", out.String())
}

func TestAStreamShowsTheSameWhereverItIsCut(t *testing.T) {
	const text = "泵😀" + unruly + "\xff\xe6\xb3"
	for size := 1; size <= len(text); size++ {
		var out strings.Builder
		stream := terminal.NewStream(&out)
		for piece := range slices.Chunk([]byte(text), size) {
			n, err := stream.Write(piece)
			require.NoError(t, err)
			require.Equal(t, len(piece), n)
		}
		require.NoError(t, stream.Close())
		assert.Equal(t, `泵😀a\x1b[2J`+"\n"+`\t\u009b\u202e\x7fü`+"\uFFFD\uFFFD\uFFFD", out.String(), "in pieces of %d", size)
	}
}
