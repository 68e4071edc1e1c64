package jobtypes

import (
	"slices"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/script"
)

func buildExec(cfg *config.Config, entry config.JobType) (processors.Processor, error) {
	command := entry.Command
	if entry.Script != "" {
		command = append(slices.Clip(command), string(entry.Script))
	}
	return script.New(script.Options{Command: command, Dir: string(entry.Dir), Env: entry.Env, Secrets: cfg.Secrets()})
}
