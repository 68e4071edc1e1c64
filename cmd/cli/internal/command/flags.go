package command

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/jobledger/jobledger/engine/schedules/cron"
)

const variableAnnotation = "variable"

// WithVariables lets JOBLEDGER_… variables stand in for the named flags. A flag
// that is set either way counts as Changed, and so beats the configuration file.
func WithVariables(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		variable := "JOBLEDGER_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		flag := flags.Lookup(name)
		flag.Usage += " [$" + variable + "]"
		_ = flags.SetAnnotation(name, variableAnnotation, []string{variable}) // the flag exists
	}
}

func (env *Env) ApplyVariables(flags *pflag.FlagSet) error {
	var errs []error
	flags.VisitAll(func(flag *pflag.Flag) {
		for _, variable := range flag.Annotations[variableAnnotation] {
			if value := env.Getenv(variable); value != "" && !flag.Changed {
				if err := flags.Set(flag.Name, value); err != nil {
					errs = append(errs, fmt.Errorf("%s: %w", variable, err))
				}
			}
		}
	})
	return errors.Join(errs...)
}

// TimeFlag is a moment: a timestamp, a date, or a distance from now such as -2h.
type TimeFlag struct{ time.Time }

func (*TimeFlag) Type() string { return "TIME" }

func (t *TimeFlag) String() string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339Nano)
}

func (t *TimeFlag) Set(text string) error {
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if parsed, err := time.Parse(layout, text); err == nil {
			t.Time = parsed
			return nil
		}
	}
	if distance, err := cron.ParseDuration(text); err == nil && strings.ContainsAny(text[:1], "+-") {
		t.Time = time.Now().Add(distance)
		return nil
	}
	return errors.New("write a time as 2030-01-31T14:00:00Z, a day in UTC as 2030-01-31, or a distance from now as +10m, -2h or -7d")
}

// Arguments accepts exactly the named arguments. A last name that ends in "..." takes one or more.
func Arguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		repeats := len(names) > 0 && strings.HasSuffix(names[len(names)-1], "...")
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s needs %s", cmd.Name(), strings.Join(names[len(args):], " "))
		case len(args) > len(names) && !repeats:
			return fmt.Errorf("%s did not expect the argument %q", cmd.Name(), args[len(names)])
		}
		return nil
	}
}

func (env *Env) LogFlags(flags *pflag.FlagSet, level slog.Level) func() (*slog.Logger, error) {
	format := flags.String("log-format", "text", "the logs' `FORMAT`: text or json")
	flags.TextVar(&level, "log-level", level, "the least `LEVEL` that is logged: debug, info, warn or error")
	WithVariables(flags, "log-format", "log-level")
	return func() (*slog.Logger, error) {
		opts := &slog.HandlerOptions{Level: level}
		switch *format {
		case "text":
			return slog.New(slog.NewTextHandler(env.Stderr, opts)), nil
		case "json":
			return slog.New(slog.NewJSONHandler(env.Stderr, opts)), nil
		}
		return nil, Misuse("there is no log format %q; there are: text, json", *format)
	}
}

// NonEmpty is a flag that narrows a command down. Left empty by a script's unset
// variable, or given twice, it would quietly reach other jobs than were meant.
type NonEmpty string

func (*NonEmpty) Type() string { return "TEXT" }

func (n *NonEmpty) String() string { return string(*n) }

func (n *NonEmpty) Set(text string) error {
	switch {
	case text == "":
		return errors.New("it is empty")
	case *n != "":
		return fmt.Errorf("it takes one value, and already has %q", *n)
	}
	*n = NonEmpty(text)
	return nil
}

// ReasonFlag adds --reason to a command whose change is recorded.
func ReasonFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("reason", "", "why, in a `TEXT` that stays in the history")
}

// JSONFlag adds --json, and returns the command.
func (env *Env) JSONFlag(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&env.JSON, "json", false, "print JSON")
	return cmd
}
