package setup

import (
	"maps"
	"slices"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/commands/suggest"
	"github.com/jobledger/jobledger/infra/files"
)

// FileSources makes the configuration's file sources, whose job types must be among these.
func FileSources(cfg *config.Config, types []string) (map[string]*files.Source, error) {
	sources := map[string]*files.Source{}
	for _, name := range slices.Sorted(maps.Keys(cfg.Sources)) {
		entry := cfg.Sources[name]
		if !entry.IsFiles() {
			continue
		}
		source, err := FileSource(name, "", entry, int64(cfg.MaxPayload))
		if err != nil {
			return nil, err
		}
		if !slices.Contains(types, entry.Type) {
			return nil, entry.Place.Errorf("sources.%s: there is no job type %.100q. %s", name, entry.Type, suggest.Sentence(entry.Type, types))
		}
		sources[name] = source
	}
	return sources, nil
}

// checkFileSources also finds a source that could take no file. A node starts with one, and shows it as failing once a file waits.
func checkFileSources(cfg *config.Config, types []string) error {
	sources, err := FileSources(cfg, types)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		if err := sources[name].Check(); err != nil {
			return cfg.Sources[name].Place.Errorf("sources.%s: %w", name, err)
		}
	}
	return nil
}

// FileSource makes one source. On a node, agent is empty.
func FileSource(name, agent string, entry config.Source, maxBytes int64) (*files.Source, error) {
	source, err := files.New(files.Options{
		Name: name, Agent: agent, Type: entry.Type, Queues: entry.Queues, Unordered: entry.Unordered(), Priority: entry.Priority,
		URL: entry.URL, Pattern: entry.Pattern, Every: entry.Every, Settle: entry.Settle, Marker: entry.Marker,
		Renamed: entry.Complete == "renamed", Delete: entry.After == "delete", ContentType: entry.ContentType, MaxBytes: maxBytes,
		Password: entry.Password, PrivateKey: string(entry.PrivateKey), HostKey: entry.HostKey,
		KnownHosts: string(entry.KnownHosts), CACert: string(entry.CACert),
	})
	if err != nil {
		return nil, entry.Place.Errorf("sources.%s: %w", name, err)
	}
	return source, nil
}
