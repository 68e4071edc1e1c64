package jobtypes

import (
	"github.com/jobledger/jobledger/internal/config"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/script"
)

func init() { builders["exec"] = buildExec }

func buildExec(_ *config.Config, entry config.JobType) (processors.Processor, error) {
	return script.New(script.Options{Command: entry.Command, Dir: string(entry.Exec.Dir), Env: entry.Env})
}
