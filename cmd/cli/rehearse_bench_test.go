package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// BenchmarkRehearsal rehearses a mended table on IDocs that were routed, applied and delivered: three jobs for each.
func BenchmarkRehearsal(b *testing.B) {
	jobs, err := strconv.Atoi(cmp.Or(os.Getenv("JOBLEDGER_BENCH_JOBS"), "60000"))
	require.NoError(b, err)
	idocs, dir, database := jobs/3, b.TempDir(), pgtest.URL(b)
	write := func(name, text string) string {
		require.NoError(b, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		return filepath.Join(dir, name)
	}
	yaml := strings.ReplaceAll(rehearsedFlow, "RECEIVER", newReceiver(b).url)
	variables := map[string]string{"JOBLEDGER_DATABASE": database, "JOBLEDGER_CONFIG": write("old.yaml", yaml), "JOBLEDGER_DATA": dir}
	env := func(stdout io.Writer) *command.Env {
		return &command.Env{Stdin: strings.NewReader(""), Stdout: stdout, Stderr: b.Output(), Getenv: func(name string) string { return variables[name] }}
	}
	call := func(args ...string) string {
		var out strings.Builder
		require.Zero(b, run(b.Context(), env(&out), args))
		return out.String()
	}

	serving, stop := context.WithCancel(b.Context())
	output, stdout := io.Pipe()
	var node sync.WaitGroup
	node.Go(func() {
		defer stdout.Close()
		run(serving, env(stdout), []string{"serve", "--no-auth", "--listen", "127.0.0.1:0", "--log-level", "error"})
	})
	defer node.Wait()
	defer stop()
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(b, err)
	url := strings.TrimSpace(strings.TrimPrefix(line, web.ListeningPrefix))

	var packet strings.Builder
	for i := 1; i <= idocs; i++ {
		unit := map[bool]string{true: "KGM", false: "EA"}[i%100 == 0]
		packet.WriteString(routedIDoc(i, "MATMAS", "", routedMaterial(fmt.Sprint("M", i%(idocs/4+1)), "<MTART>FERT</MTART><MEINS>"+unit+"</MEINS>")))
		if i%1000 == 0 || i == idocs {
			call("submit", "sap", write("packet.xml", "<P>"+packet.String()+"</P>"), "--url", url)
			packet.Reset()
		}
	}
	db := pgtest.Pool(b, database)
	require.Eventually(b, func() bool {
		var done int
		return db.QueryRow(b.Context(), `SELECT count(*) FROM jobledger.jobs_finished`).Scan(&done) == nil && done >= 3*idocs
	}, time.Hour, 500*time.Millisecond)

	mended := write("new.yaml", strings.Replace(yaml, "gram", "kg", 1))
	for b.Loop() {
		report := call("rehearse", "--config", mended, "--json", "--url", url)
		require.Equal(b, fmt.Sprintf("[%d,%d,0]", 3*idocs, idocs/100), gjson.Get(report, "[jobs,changed.#,unknown.#]").Raw)
	}
	b.ReportMetric(float64(3*idocs*b.N)/b.Elapsed().Seconds(), "jobs/s")
}
