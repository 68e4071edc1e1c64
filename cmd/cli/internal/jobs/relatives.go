package jobs

import (
	"context"
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
)

// shownFollowUps bounds the follow-ups that are listed for people. JSON has all.
const shownFollowUps = 20

const relativeFields = `id type queue state copyOf`

// relative is a job that another one is linked to.
type relative struct {
	ID     string       `json:"id"`
	Type   string       `json:"type"`
	Queue  string       `json:"queue"`
	State  domain.State `json:"state"`
	CopyOf *string      `json:"copyOf"`
}

// relatives is a job's place in its flow.
type relatives struct {
	Parent          *relative  `json:"parent"`
	Origin          *relative  `json:"origin"`
	Children        []relative `json:"children"`
	AwaitsFollowUps bool       `json:"awaitsFollowUps"`
	CopyOf          *string    `json:"copyOf"`
	Copies          []relative `json:"copies"`
	Ignored         *string    `json:"ignored"`
}

func findRelatives(ctx context.Context, r *remote.Client, id string) (relatives, error) {
	data, err := remote.Query[struct{ Job relatives }](ctx, r, `query($id: ID!) { job(id: $id) {
		parent { `+relativeFields+` } origin { `+relativeFields+` } awaitsFollowUps copyOf copies { `+relativeFields+` } ignored } }`,
		apiclient.Variables{"id": id})
	if err != nil {
		return relatives{}, err
	}
	data.Job.Children, err = allOfJob[relative](ctx, r, id, "children", relativeFields)
	return data.Job, err
}

// facts returns a label and a text, which may be empty, for each kind of link.
func (r relatives) facts() [][2]string {
	followUps := lines(r.Children[:min(len(r.Children), shownFollowUps)])
	if more := len(r.Children) - shownFollowUps; more > 0 {
		followUps += fmt.Sprintf("and %d more, which --json lists\n", more)
	}
	if r.AwaitsFollowUps {
		followUps += "some are still being created\n"
	}
	origin := r.Origin.line()
	if origin == r.Parent.line() {
		origin = ""
	}
	return [][2]string{
		{"Ignored", remote.OrZero(r.Ignored)}, {"Origin", origin}, {"Parent", r.Parent.line()}, {"Follow-ups", followUps},
		{"Copy of", remote.OrZero(r.CopyOf)}, {"Copies", lines(r.Copies)},
	}
}

func (r *relative) line() string {
	if r == nil {
		return ""
	}
	line := fmt.Sprintf("%s  %s  %s in %s", r.ID, r.State, r.Type, r.Queue)
	if r.CopyOf != nil {
		line += " (a copy)"
	}
	return line + "\n"
}

func lines(jobs []relative) string {
	var text strings.Builder
	for i := range jobs {
		text.WriteString(jobs[i].line())
	}
	return text.String()
}
