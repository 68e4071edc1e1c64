package jobs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/domain"
)

// jobFilter is GraphQL's JobFilter, filled in from flags.
type jobFilter struct {
	States      stateList        `json:"states,omitempty"`
	Type        string           `json:"type,omitempty"`
	Queue       string           `json:"queue,omitempty"`
	Node        string           `json:"node,omitempty"`
	CreatedFrom command.TimeFlag `json:"createdFrom,omitzero"`
	CreatedTo   command.TimeFlag `json:"createdTo,omitzero"`
	Cause       string           `json:"cause,omitempty"`
	Search      string           `json:"search,omitempty"`

	QueuePrefix string        `json:"queuePrefix,omitempty"`
	Attributes  command.Where `json:"attributes,omitempty"`
	Truncated   string        `json:"truncated,omitempty"`
}

func (f *jobFilter) addFlags(flags *pflag.FlagSet) {
	flags.Var(&f.States, "state", "only jobs in these states: "+strings.Join(stateNames(), ", "))
	flags.Var((*command.NonEmpty)(&f.Type), "type", "only jobs of this `TYPE`")
	flags.Var((*command.NonEmpty)(&f.Queue), "queue", "only jobs of this `QUEUE`")
	flags.Var((*command.NonEmpty)(&f.Node), "node", "only jobs on this `NODE`")
	flags.Var(&f.CreatedFrom, "created-from", "only jobs created at or after this time")
	flags.Var(&f.CreatedTo, "created-to", "only jobs created before this time")
	flags.Var((*command.NonEmpty)(&f.Cause), "cause", "only jobs stalled by this `CAUSE`, as 'queues --by-cause' words it")
	flags.Var((*command.NonEmpty)(&f.Search), "search", "only jobs with this `TEXT` as their id, short id, queue, file or an attribute's value, or as words in their error")
	flags.Var((*command.NonEmpty)(&f.QueuePrefix), "queue-prefix", "only jobs of queues whose names begin with this `TEXT`")
	f.Attributes.AddFlag(flags)
	flags.Var((*command.NonEmpty)(&f.Truncated), "truncated", "only jobs that had more values of the attribute `NAME` than are indexed")
}

func (f *jobFilter) empty() bool {
	return len(f.States) == 0 && f.CreatedFrom.IsZero() && f.CreatedTo.IsZero() && len(f.Attributes) == 0 &&
		f.Type+f.Queue+f.Node+f.Cause+f.Search+f.QueuePrefix+f.Truncated == ""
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
