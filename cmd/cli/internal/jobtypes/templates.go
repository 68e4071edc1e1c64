package jobtypes

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/commands/suggest"
	"github.com/jobledger/jobledger/processors/template"
)

// builtInNames is what a template can hold without being configured: the job's own facts, and the attributes of IDocs and schedules.
var builtInNames = []string{template.ID, template.Queue, "idoc", "sender", "tick"}

// checkTemplates refuses a name in braces that no job can have. Any job type may pass its attributes on to a follow-up, so those of all count.
func checkTemplates(cfg *config.Config, entry config.JobType) error {
	key, text := "url", entry.URL
	if entry.Processor == "file" {
		key, text = "name", entry.FileName
	}
	parsed, err := template.Parse(text)
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	known := slices.Clone(builtInNames)
	for _, t := range cfg.JobTypes {
		known = slices.AppendSeq(known, maps.Keys(t.Attributes))
	}
	slices.Sort(known)
	for _, name := range parsed.Names() {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s has {%s}, and no job type has that name under attributes. %s", key, name, suggest.Sentence(name, slices.Compact(known)))
		}
	}
	return nil
}
