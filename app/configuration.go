package app

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"runtime/debug"
	"strings"
	"time"

	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/internal/cluster/settings"
	"github.com/jobledger/jobledger/processors"
)

// RecordConfiguration puts the version of the node that was made last into the ledger. If that fails,
// the node tries again before it runs or accepts anything.
func (s *System) RecordConfiguration(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	_, err := s.Configurations.Own(ctx)
	return err
}

// describer returns what makes a node's version: its file, if it has one, and what its Go program brings.
func (s *System) describer(file func(settings.Key) *configuration.Draft) func(settings.Key) *configuration.Draft {
	return func(key settings.Key) *configuration.Draft {
		d := programDraft{configuration.NewDraft()}
		if file != nil {
			d.Draft = file(key)
		} else {
			d.addOptions(s.opts, key)
		}
		for _, t := range s.opts.Types {
			if entry, listed := d.JobTypes[t.Name]; file == nil || listed && entry.Processor == "" {
				d.addType(t)
			}
		}
		for _, p := range s.opts.Projections {
			d.set("projections."+p.Name+".version", p.Version)
		}
		return d.Draft
	}
}

// programDraft adds what a Go program has set in code, under the names that the file's keys have.
type programDraft struct{ *configuration.Draft }

// set leaves out a zero value, and one that the file has given.
func (d programDraft) set(name string, value any) {
	if _, given := d.Settings[name]; !given && !reflect.ValueOf(value).IsZero() {
		d.Settings[name] = configuration.Value{Text: fmt.Sprint(value)}
	}
}

func (d programDraft) addOptions(opts Options, key settings.Key) {
	d.set("max_payload", opts.MaxPayload)
	for name, limit := range opts.Resources {
		d.set("resources."+name+".concurrency", limit.Concurrency)
		d.set("resources."+name+".rate", limit.Rate)
	}
	for _, s := range opts.Schedules {
		at := "schedules." + s.Name + "."
		d.set(at+"cron", s.Cron)
		d.set(at+"zone", s.Zone)
		d.set(at+"type", s.Type)
		d.set(at+"queue", s.Queue)
		d.set(at+"content_type", s.ContentType)
		d.set(at+"priority", s.Priority)
		if data := string(s.Payload); data != "" { // the program may have it from anywhere, a secret store too
			d.Settings[at+"payload"] = configuration.NewValue(key, at+"payload", fmt.Sprintf("%d bytes", len(data)), data)
		}
	}
}

// addType records a type's settings, and which of its functions are set. The program's version stands for what they do.
func (d programDraft) addType(t processors.Type) {
	described := d.JobTypes[t.Name]
	described.Processor, described.Agent = configuration.GoProcessor, t.Agent
	at := "job_types." + t.Name + "."
	if a := t.Acknowledge; a != nil {
		described.Acknowledge = a.Type
		d.set(at+"acknowledge.type", a.Type)
		d.set(at+"acknowledge.every", a.Every)
	}
	d.JobTypes[t.Name] = described
	d.set("program", programVersion())
	d.set(at+"processor", fmt.Sprintf("%s: %T", configuration.GoProcessor, t.Processor))
	for key, value := range map[string]any{
		"attempts": t.Attempts, "backoff": t.Backoff, "max_backoff": t.MaxBackoff, "timeout": t.Timeout,
		"blacklist_above": t.BlacklistAbove, "resources": t.Resources, "concurrency": t.Concurrency, "node_concurrency": t.NodeConcurrency,
		"priority": t.Priority, "agent": t.Agent, "retention": t.Retention, "forget": t.Forget,
		"functions.then": t.Then != nil, "functions.split": t.Split != nil, "functions.queue": t.Queue != nil,
		"functions.attributes": t.Attributes != nil || t.AttributeValues != nil,
	} {
		d.set(at+key, value)
	}
}

// programVersion names the main package, with the version and commit that Go has built into it.
func programVersion() string {
	info, known := debug.ReadBuildInfo()
	if !known {
		return "unknown"
	}
	words := []string{cmp.Or(info.Path, "unknown"), info.Main.Version}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			words = append(words, setting.Value)
		}
	}
	return strings.TrimSpace(strings.Join(words, " "))
}
