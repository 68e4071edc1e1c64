package jobs

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// outcomeCounts is how many jobs have each outcome.
type outcomeCounts struct {
	Succeeded int64 `json:"succeeded"`
	Ignored   int64 `json:"ignored"`
	GivenUp   int64 `json:"givenUp"`
	Failed    int64 `json:"failed"`
	Open      int64 `json:"open"`
}

// flow is GraphQL's Flow.
type flow struct {
	ID      string        `json:"id"`
	Verdict query.Verdict `json:"verdict"`
	outcomeCounts
	Forgotten bool        `json:"forgotten"`
	Hidden    bool        `json:"hidden"`
	Truncated bool        `json:"truncated"`
	JobCount  int         `json:"jobCount"`
	AsOf      remote.AsOf `json:"asOf"`
	Jobs      []flowJob   `json:"jobs"`
}

type flowJob struct {
	ID                 string         `json:"id"`
	Type               string         `json:"type"`
	Queues             []string       `json:"queues"`
	State              domain.State   `json:"state"`
	Outcome            domain.Outcome `json:"outcome"`
	ParentID           *string        `json:"parentId"`
	Level              int            `json:"level"`
	CopyOf             *string        `json:"copyOf"`
	Replaced           bool           `json:"replaced"`
	Ignored            *string        `json:"ignored"`
	AwaitsFollowUps    bool           `json:"awaitsFollowUps"`
	ForgottenFollowUps int            `json:"forgottenFollowUps"`
	Job                struct {
		CreatedAt  time.Time  `json:"createdAt"`
		FinishedAt *time.Time `json:"finishedAt"`
		Error      *string    `json:"error"`
		WaitingFor *string    `json:"waitingFor"`
	} `json:"job"`
}

var verdictWords = map[query.Verdict]string{
	query.FlowFailed:   "FAILED: a job waits for an operator",
	query.FlowOpen:     "OPEN: not everything has arrived yet",
	query.FlowGivenUp:  "GIVEN UP: not everything has arrived",
	query.FlowUnknown:  "UNKNOWN: not all of its jobs can be judged",
	query.FlowIgnored:  "IGNORED: a job did nothing with the message",
	query.FlowComplete: "COMPLETE: everything has arrived",
}

// draw writes the verdict, the tree, and what the tree cannot show.
func (f *flow) draw(w io.Writer) error {
	if _, err := fmt.Fprintln(w, terminal.Line(fmt.Sprintf("Flow %s is %s (%s).", f.ID, verdictWords[f.Verdict], f.words()))); err != nil {
		return err
	}
	table := terminal.NewTable(w, "TYPE", "STATE", "QUEUE", "ID", "CREATED", "REMARK")
	for i, j := range f.Jobs {
		queues := terminal.Shorten(strings.Join(j.Queues, ", "), remote.CellLimit)
		table.Row(f.branches(i)+j.Type, string(j.State), queues, j.ID, terminal.Time(j.Job.CreatedAt), j.remark())
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, caveat := range f.caveats() {
		if _, err := fmt.Fprintln(w, terminal.Line(caveat)); err != nil {
			return err
		}
	}
	return nil
}

func (c outcomeCounts) words() string {
	var parts []string
	for i, n := range []int64{c.Succeeded, c.Ignored, c.GivenUp, c.Failed, c.Open} {
		if n > 0 {
			parts = append(parts, terminal.Count(n)+" "+[]string{"succeeded", "ignored", "given up", "failed", "open"}[i])
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "no job counts")
}

// branches returns the lines that lead to the job at an index.
func (f *flow) branches(index int) (lines string) {
	level := f.Jobs[index].Level
	for at := 1; at <= level; at++ {
		later := f.Jobs[index+1:]
		next := slices.IndexFunc(later, func(j flowJob) bool { return j.Level <= at })
		goesOn := next >= 0 && later[next].Level == at
		switch {
		case at == level && goesOn:
			lines += "├─ "
		case at == level:
			lines += "└─ "
		case goesOn:
			lines += "│  "
		default:
			lines += "   "
		}
	}
	return lines
}

func (j *flowJob) remark() string {
	var parts []string
	if j.CopyOf != nil {
		parts = append(parts, "a copy")
	}
	if j.Replaced {
		parts = append(parts, "replaced")
	}
	if j.Ignored != nil {
		parts = append(parts, "ignored: "+terminal.Shorten(*j.Ignored, remote.CellLimit))
	}
	if j.AwaitsFollowUps {
		parts = append(parts, "its follow-ups are not all made yet")
	}
	if j.ForgottenFollowUps > 0 {
		parts = append(parts, terminal.Counted(j.ForgottenFollowUps, "follow-up")+" forgotten")
	}
	if j.State != domain.Succeeded && j.Job.Error != nil {
		parts = append(parts, terminal.Shorten(*j.Job.Error, remote.CellLimit))
	}
	if !j.State.Finished() && j.Outcome != domain.OutcomeFailed && j.Job.WaitingFor != nil {
		parts = append(parts, *j.Job.WaitingFor)
	}
	return strings.Join(parts, "; ")
}

func (f *flow) caveats() (lines []string) {
	if len(f.Jobs) < f.JobCount {
		lines = append(lines, fmt.Sprintf("%s of its %s jobs are shown, those that need attention first. --json has up to %s.",
			terminal.Count(len(f.Jobs)), terminal.Count(f.JobCount), terminal.Count(query.MaxPage)))
	}
	if f.Truncated {
		lines = append(lines, fmt.Sprintf("It has more than %s jobs. Only the oldest are judged.", terminal.Count(query.MaxTraced)))
	}
	if f.Forgotten {
		lines = append(lines, "Some of its jobs are forgotten.")
	}
	if f.Hidden {
		lines = append(lines, "Some of its jobs have types that this token does not see.")
	}
	if warning := f.AsOf.Warning(); warning != "" {
		lines = append(lines, warning)
	}
	return lines
}
