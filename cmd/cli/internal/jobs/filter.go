package jobs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/domain"
)

// jobFilter is GraphQL's JobFilter, filled in from flags.
type jobFilter struct {
	States      stateList        `json:"states,omitempty"`
	Types       nameList         `json:"types,omitempty"`
	Queue       string           `json:"queue,omitempty"`
	Node        string           `json:"node,omitempty"`
	CreatedFrom command.TimeFlag `json:"createdFrom,omitzero"`
	CreatedTo   command.TimeFlag `json:"createdTo,omitzero"`
	Cause       string           `json:"cause,omitempty"`
	Search      string           `json:"search,omitempty"`

	QueuePrefix string        `json:"queuePrefix,omitempty"`
	Attributes  command.Where `json:"attributes,omitempty"`
	Truncated   string        `json:"truncated,omitempty"`

	IDs          nameList `json:"ids,omitempty"`
	ChangedSince string   `json:"changedSince,omitempty"`

	Outcome    outcomeFlag `json:"outcome,omitempty"`
	ParentType string      `json:"parentType,omitempty"`
	Copies     bool        `json:"copies,omitempty"`
}

func (f *jobFilter) addFlags(flags *pflag.FlagSet) {
	flags.Var(&f.States, "state", "only jobs in these states: "+strings.Join(stateNames(), ", "))
	flags.Var(&f.Types, "type", "only jobs of these types")
	flags.Var(&f.IDs, "id", "only the jobs with these whole ids")
	flags.Var((*command.NonEmpty)(&f.ChangedSince), "changed-since", "only jobs with an event after this `POSITION`, as 'watch' shows it")
	flags.Var((*command.NonEmpty)(&f.Queue), "queue", "only jobs of this `QUEUE`")
	flags.Var((*command.NonEmpty)(&f.Node), "node", "only jobs on this `NODE`")
	flags.Var(&f.CreatedFrom, "created-from", "only jobs created at or after this time")
	flags.Var(&f.CreatedTo, "created-to", "only jobs created before this time")
	flags.Var((*command.NonEmpty)(&f.Cause), "cause", "only jobs stalled by this `CAUSE`, as 'queues --by-cause' words it")
	flags.Var((*command.NonEmpty)(&f.Search), "search", "only jobs with this `TEXT` as their id, short id, queue, file or an attribute's value, or as words in their error")
	flags.Var((*command.NonEmpty)(&f.QueuePrefix), "queue-prefix", "only jobs of queues whose names begin with this `TEXT`")
	f.Attributes.AddFlag(flags)
	flags.Var((*command.NonEmpty)(&f.Truncated), "truncated", "only jobs that had more values of the attribute `NAME` than are indexed")
	flags.Var(&f.Outcome, "outcome", "only jobs with this outcome, as 'flows' counts them: "+strings.Join(outcomeNames(), ", "))
	flags.Var((*command.NonEmpty)(&f.ParentType), "parent-type", "only follow-ups that jobs of this `TYPE` made")
	flags.BoolVar(&f.Copies, "copies", false, "only jobs that resubmit another")
}

func (f *jobFilter) empty() bool {
	return len(f.States) == 0 && f.CreatedFrom.IsZero() && f.CreatedTo.IsZero() && len(f.Attributes) == 0 &&
		len(f.Types) == 0 && len(f.IDs) == 0 && f.ChangedSince == "" &&
		f.Queue+f.Node+f.Cause+f.Search+f.QueuePrefix+f.Truncated == "" && f.Outcome == "" && f.ParentType == "" && !f.Copies
}

// nameList is a flag that is repeated, or has commas. An empty name, as from a shell's unset variable, must not widen the filter.
type nameList []string

func (*nameList) Type() string     { return "LIST" }
func (l *nameList) String() string { return strings.Join(*l, ",") }

func (l *nameList) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		var checked command.NonEmpty
		if err := checked.Set(strings.TrimSpace(name)); err != nil {
			return err
		}
		*l = append(*l, string(checked))
	}
	return nil
}

// warn tells the user why the filter may miss jobs, if it may.
func (f *jobFilter) warn(ctx context.Context, r *remote.Client) error {
	if len(f.Attributes) == 0 && f.Search == "" {
		return nil
	}
	return r.WarnOfFilter(ctx, f)
}

type stateList []string

func (*stateList) Type() string     { return "LIST" }
func (l *stateList) String() string { return strings.Join(*l, ",") }

func (l *stateList) Set(text string) error {
	for name := range strings.SplitSeq(strings.ToUpper(text), ",") {
		name = strings.TrimSpace(name)
		if !slices.Contains(stateNames(), name) {
			return fmt.Errorf("the states are %s", strings.Join(stateNames(), ", "))
		}
		*l = append(*l, name)
	}
	return nil
}

func stateNames() (names []string) {
	for _, state := range domain.States() {
		names = append(names, string(state))
	}
	return names
}

type outcomeFlag domain.Outcome

func (*outcomeFlag) Type() string     { return "OUTCOME" }
func (o *outcomeFlag) String() string { return string(*o) }

func (o *outcomeFlag) Set(text string) error {
	if *o != "" {
		return fmt.Errorf("it takes one value, and already has %q", *o)
	}
	*o = outcomeFlag(strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToUpper(strings.TrimSpace(text))))
	if !slices.Contains(outcomeNames(), string(*o)) {
		return fmt.Errorf("the outcomes are %s", strings.Join(outcomeNames(), ", "))
	}
	return nil
}

func outcomeNames() (names []string) {
	for _, outcome := range domain.Outcomes() {
		names = append(names, string(outcome))
	}
	return names
}
