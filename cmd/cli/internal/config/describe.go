package config

import (
	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/internal/cluster/settings"
)

// Describe returns the configuration as the ledger records it.
func (c *Config) Describe(key settings.Key) *configuration.Draft {
	draft := configuration.NewDraft()
	draft.File, draft.FileTime = c.file, c.fileTime
	for _, s := range c.settings() {
		if s.recorded {
			draft.Settings[s.name] = configuration.NewValue(key, s.name, s.shown, s.whole)
		}
	}
	// What a rehearsal needs is made whole again from the environment, or from the node's own configuration.
	value := func(path, whole string) configuration.Value {
		written, _ := c.asWritten(position{path: path, inList: true}, whole)
		shown := c.mask.Text(written)
		recorded := configuration.NewValue(key, "", shown, whole)
		if shown != written {
			draft.Masked[recorded.Fingerprint] = whole
		}
		return recorded
	}
	for name, rows := range c.Tables {
		var table configuration.Table
		for row, text := range rows {
			shownRow := row
			if recorded := value("", row); recorded.Fingerprint != "" {
				shownRow = table.HideKey(recorded)
			}
			table.Set(shownRow, value("tables."+name+"."+row, text))
		}
		draft.Tables[name] = table
	}
	for name, t := range c.JobTypes {
		path := "job_types." + name
		described := t.rules(path, value)
		described.URL = draft.Settings[path+".url"].Text
		if t.Acknowledge != nil {
			described.Acknowledge = t.Acknowledge.Type
		}
		if t.Script != "" {
			draft.Scripts[name] = []byte(c.mask.Text(string(t.ScriptText)))
		}
		draft.JobTypes[name] = described
	}
	return draft
}

// rules returns what decides where a job goes and what is sent, but for the URL.
func (t *JobType) rules(path string, value func(path, whole string) configuration.Value) configuration.JobType {
	described := configuration.JobType{
		Processor: t.Processor, Unmatched: t.Unmatched, Method: t.Method, Agent: t.Agent,
		Map: value(t.Map.Key, t.Map.Source), Succeeds: value(t.Succeeds.Key, t.Succeeds.Source), FileName: value(path+".name", t.FileName),
	}
	for _, next := range t.Then {
		described.Then = append(described.Then, configuration.Route{Type: next.Type, When: value(next.When.Key, next.When.Source), Send: next.Send})
	}
	if t.CSV != nil {
		described.CSV = &configuration.CSV{Delimiter: t.CSV.Delimiter, Spreadsheet: t.CSV.Spreadsheet}
		for _, column := range t.CSV.Columns {
			described.CSV.Columns = append(described.CSV.Columns, value(path+".csv.columns", column))
		}
	}
	return described
}
