package jobtypes

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/commands/suggest"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/route"
)

// withoutOutput is the processors that produce nothing which a follow-up could use.
var withoutOutput = []string{"route", "file", "publish"}

// delivering is the processors whose work is to send a message to a receiver.
var delivering = []string{"http", "file", "publish"}

func buildRoute(cfg *config.Config, entry config.JobType, _ processors.Mapping) (processors.Processor, error) {
	rules, err := rulesOf(cfg, entry)
	return route.New(route.Options{Rules: rules, IgnoreUnmatched: entry.Unmatched == "ignore", Splitter: splitterOf(entry)}), err
}

func rulesOf(cfg *config.Config, entry config.JobType) (rules route.Rules, _ error) {
	hasOutput := !slices.Contains(withoutOutput, entry.Processor)
	for _, next := range entry.Then {
		if next.Send == "output" && !hasOutput {
			return nil, placedError{next.SendPlace.Errorf("%s.send: the processor %s has no output. Remove the key, and the payload is sent", next.Key, entry.Processor)}
		}
		when, err := expression(cfg, next.When, hasOutput)
		if err != nil {
			return nil, err
		}
		rules = append(rules, route.Rule{Type: next.Type, When: when, SendOutput: next.Send == "output"})
	}
	return rules, nil
}

// withFollowUps makes a job type follow its entry's then, after what a program's own Then does.
func withFollowUps(cfg *config.Config, t processors.Type, entry config.JobType) (processors.Type, error) {
	if len(entry.Then) == 0 {
		return t, nil
	}
	if first := entry.Then[0]; t.Agent != "" {
		return t, placedError{first.TypePlace.Errorf("%s: this job type runs on the agent %s, which works without a link and so can create no follow-ups. "+
			"Run it on the nodes, or let the job type before it make them", first.Key, t.Agent)}
	}
	if slices.ContainsFunc(entry.Then, func(next config.FollowUp) bool { return next.When.Source != "" }) {
		t = readableByJQ(t)
	}
	var types []string
	for _, next := range entry.Then {
		types = append(types, next.Type)
	}
	t.Routes = slices.Concat(t.Routes, types)
	if entry.Processor == "route" {
		return t, nil // the rules are its processor
	}
	rules, err := rulesOf(cfg, entry)
	if err != nil {
		return t, err
	}
	// Jobs that may share a transaction have no effect outside it, so only those that need a held-back type have to wait.
	if sharer, ok := t.Processor.(processors.Sharer); ok && sharer.SharesTransaction() {
		t.Then = inTurn(t.Then, rules.Then)
		return t, nil
	}
	t.FollowUpTypes = slices.Concat(t.FollowUpTypes, types)
	t.CheckThen = inTurn(t.CheckThen, rules.CheckThen)
	done := "the job's work is done, and a restart repeats all of it that lies outside the job's transaction"
	if slices.Contains(delivering, entry.Processor) {
		done = "the receiver has the message, and a restart sends it again"
	}
	t.Then = inTurn(t.Then, func(ctx context.Context, job *processors.Job) error {
		if err := rules.Then(ctx, job); err != nil {
			return redact.Prefix(done+". Its follow-ups could not be made", err)
		}
		return nil
	})
	return t, nil
}

// inTurn calls a program's own function, if there is one, and then the configured one.
func inTurn(own, configured processors.Func) processors.Func {
	if own == nil {
		return configured
	}
	return func(ctx context.Context, job *processors.Job) error {
		if err := own(ctx, job); err != nil {
			return err
		}
		return configured(ctx, job)
	}
}

// checkFlows finds follow-ups of unknown types, and cycles.
func checkFlows(cfg *config.Config, known []string) error {
	walk := flowWalk{cfg: cfg, known: known, checked: map[string]bool{}}
	for _, name := range slices.Sorted(maps.Keys(cfg.JobTypes)) {
		if err := walk.from([]string{name}); err != nil {
			return err
		}
	}
	return nil
}

type flowWalk struct {
	cfg     *config.Config
	known   []string
	checked map[string]bool
}

// from checks all that can follow the last job type of a path.
func (w *flowWalk) from(path []string) error {
	name := path[len(path)-1]
	if w.checked[name] {
		return nil
	}
	for _, next := range w.cfg.JobTypes[name].Then {
		if !slices.Contains(w.known, next.Type) {
			return next.TypePlace.Errorf("%s: the job type %q is not in this file, and this program does not bring it. "+
				"A node must know the types of its follow-ups itself, whatever other nodes know. %s", next.Key, next.Type, suggest.Sentence(next.Type, w.known))
		}
		longer := append(slices.Clip(path), next.Type)
		if start := slices.Index(path, next.Type); start >= 0 {
			return next.TypePlace.Errorf("%s: the follow-ups go round in a cycle: %s. Remove one of its entries", next.Key, strings.Join(longer[start:], " → "))
		}
		if err := w.from(longer); err != nil {
			return err
		}
	}
	w.checked[name] = true
	return nil
}
