//go:build linux

package clustertest_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
)

const walkthrough = "../../docs/walkthrough.md"

var updateWalkthrough = flag.Bool("update", false, "write the commands' real output into docs/walkthrough.md")

var (
	// walkStep is a command of the page, and the output that the page shows for it.
	walkStep  = regexp.MustCompile("(?m)^\\$ (.+)\n((?:[^$`\n].*\n|\n)*)")
	walkID    = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	walkUser  = regexp.MustCompile(`run by \S+`)
	walkNoise = regexp.MustCompile(walkID.String() + `|\b[0-9a-f]{8,12}\b|\d{4}-\d\d-\d\dT[\d:.]+Z|\b[\d.]+ ?m?s\b`)
	// walkEffect is a command that must not be repeated.
	walkEffect = regexp.MustCompile(`^(cp|sed|jobledger (submit|job)) |^jobledger resubmit .*--reason`)
)

// walkLines returns what is the same in every run. Queues run side by side, so the order of lines is not.
func walkLines(output string) (lines []string) {
	for line := range strings.Lines(walkNoise.ReplaceAllString(output, "…")) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	slices.Sort(lines)
	return lines
}

func TestTheWalkthroughGivesTheOutputThatItsPageShows(t *testing.T) {
	longtest.Mark(t)
	text, err := os.ReadFile(walkthrough)
	require.NoError(t, err)
	page := string(text)
	demo, _ := startDemo(t, strings.Fields(regexp.MustCompile(`(?m)^jobledger demo (.+)`).FindStringSubmatch(page)[1])...)
	demo.AwaitOutput("docs/walkthrough.md")
	where := regexp.MustCompile(`export (\S+)\s+cd (\S+)`).FindStringSubmatch(demo.Stdout())
	shell := clustertest.Shell(t, where[2], where[1])
	run := func(line string) (string, error) {
		output, err := shell(line)
		output = strings.ReplaceAll(output, filepath.Dir(where[2]), "/tmp/jobledger-demo")
		return walkUser.ReplaceAllString(output, "run by user@host"), err
	}

	// The page's commands name only one job: the first that it shows.
	pageJob, realJob, restarts := walkID.FindString(page), "", 0
	updated := walkStep.ReplaceAllStringFunc(page, func(step string) string {
		parts := walkStep.FindStringSubmatch(step)
		line, want := strings.ReplaceAll(parts[1], pageJob, realJob), walkLines(parts[2])
		looks := !walkEffect.MatchString(line)
		if looks && *updateWalkthrough {
			time.Sleep(4 * time.Second) // there is no output yet to wait for
		}
		output, err := run(line)
		if looks && !*updateWalkthrough {
			require.EventuallyWithT(t, func(c *assert.CollectT) {
				output, err = run(line)
				assert.Equal(c, want, walkLines(output))
			}, clustertest.Timeout, 50*time.Millisecond, line)
		}
		require.NoError(t, err, "%s\n%s", line, output)
		if !*updateWalkthrough {
			require.Equal(t, want, walkLines(output), line)
		}
		if realJob == "" {
			realJob = walkID.FindString(output)
		}
		if strings.HasPrefix(line, "cp ") && strings.HasSuffix(line, " jobledger.yaml") {
			restarts++
			clustertest.Await(t, "the nodes to restart", func() bool { return strings.Count(demo.Stdout(), "have restarted") == restarts })
		}
		return "$ " + line + "\n" + output
	})
	if *updateWalkthrough {
		require.NoError(t, os.WriteFile(walkthrough, []byte(updated), 0o600))
	}

	// These hold whatever the page says.
	assert.Contains(t, updated, "2 would change, 0 unknown")
	held, err := os.ReadFile(filepath.Join(where[2], "mes.txt"))
	require.NoError(t, err)
	assert.Equal(t, "COOLANT-8: Coolant (litre)\nGLUE-3: Pipe glue in tins (kg)\nHOSE-12: Hose 12 mm (metre)\n"+
		"PUMP-100: Coolant pump 120 l/min (piece)\nVALVE-20: Check valve DN20 (piece)\n", string(held))
	demo.CtrlC().OK(t)
}
