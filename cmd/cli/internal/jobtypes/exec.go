package jobtypes

import (
	"cmp"
	"slices"

	"github.com/jobledger/jobledger/internal/config"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/script"
)

func init() {
	builders["exec"] = buildExec
	adjusters = append(adjusters, func(entry config.JobType, t *processors.Type) { t.Agent = cmp.Or(entry.Agent, t.Agent) })
}

func buildExec(_ *config.Config, entry config.JobType) (processors.Processor, error) {
	command := entry.Command
	if entry.Script != "" {
		command = append(slices.Clip(command), string(entry.Script))
	}
	return script.New(script.Options{Command: command, Dir: string(entry.Dir), Env: entry.Env})
}
