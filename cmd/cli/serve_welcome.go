package cli

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

// welcome says how to get in, for as long as nobody can. It makes no token
// itself, since a secret does not belong in a log.
func (s *server) welcome(ctx context.Context) {
	if s.flags.noAuth {
		s.logger.Warn("asking for no tokens: every user of this machine may do everything")
		return
	}
	if tokens, err := s.tokens.List(ctx); err != nil || len(tokens) > 0 {
		return
	}
	where := "--data " + shellWord(string(s.config.Data))
	if s.config.Database != "" {
		where = "--database URL" // the real one may hold a password
	}
	command := "jobledger token create admin --role admin " + where
	if !terminal.IsTerminal(s.stderr) {
		s.logger.Warn("there is no token yet; make one, and give it to commands with --token or JOBLEDGER_TOKEN", "run", command)
		return
	}
	fmt.Fprintf(s.stderr, `
There is no token yet. To get in, run this in another terminal:

  export JOBLEDGER_TOKEN=$(%s)
  jobledger status --url %s

Or, for a trial on this machine, serve with --no-auth.

`, terminal.Line(command), s.url())
}

func shellWord(text string) string {
	if regexp.MustCompile(`^[\w./:=-]+$`).MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
