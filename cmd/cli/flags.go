package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/jobledger/jobledger/engine/schedules/cron"
)

const variableAnnotation = "variable"

// withVariables lets JOBLEDGER_… variables stand in for the named flags. A flag
// that is set either way counts as Changed, and so beats the configuration file.
func withVariables(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		variable := "JOBLEDGER_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		flag := flags.Lookup(name)
		flag.Usage += " [$" + variable + "]"
		_ = flags.SetAnnotation(name, variableAnnotation, []string{variable}) // the flag exists
	}
}

func (a *commandLine) applyVariables(flags *pflag.FlagSet) error {
	var errs []error
	flags.VisitAll(func(flag *pflag.Flag) {
		for _, variable := range flag.Annotations[variableAnnotation] {
			if value := a.getenv(variable); value != "" && !flag.Changed {
				if err := flags.Set(flag.Name, value); err != nil {
					errs = append(errs, fmt.Errorf("%s: %w", variable, err))
				}
			}
		}
	})
	return errors.Join(errs...)
}

// timeFlag is a moment: a timestamp, a date, or a distance from now such as -2h.
type timeFlag struct{ time.Time }

func (*timeFlag) Type() string { return "TIME" }

func (t *timeFlag) String() string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339Nano)
}

func (t *timeFlag) Set(text string) error {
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
