package engine

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestADutyThatFailsAgainIsLoggedAgain(t *testing.T) {
	for name, c := range map[string]struct {
		works         time.Duration
		failures, log int
	}{
		"twice at once":             {0, 2, 2},
		"after working for a while": {time.Minute, 5, 5},
		"without end":               {0, 2 * logEvery, 4},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var log strings.Builder
				node := New(Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
				ctx, stop := context.WithCancel(t.Context())
				defer stop()
				runs := 0
				duty := Duty{Name: "sweep", Run: func(context.Context, Term) error {
					time.Sleep(c.works)
					runs++
					if runs > c.failures {
						stop()
					}
					return errors.New("the broom broke")
				}}
				require.NoError(t, node.keepUp(ctx, duty, Term{}))
				assert.Equal(t, c.log, strings.Count(log.String(), "the broom broke"))
			})
		})
	}
}
