package files

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/infra/files/internal/folder"
)

// maxPatterns bounds what the braces of a pattern stand for.
const maxPatterns = 64

var (
	temporaryEndings = []string{".tmp", ".temp", ".part", ".partial", ".filepart", ".crdownload", ".swp", "~"}
	// ignoredNames is what lies in folders without being anybody's message.
	ignoredNames = []string{doneFolder, rejectedFolder, movingFolder, "thumbs.db", "desktop.ini", ".ds_store", ".ftpquota", ".keep", ".gitkeep"}
)

// role is what a name in the folder is to the source.
type role uint8

const (
	message role = iota
	markerFile
	temporary
	unmatched
	irrelevant
)

// parsePattern returns the patterns for path.Match that a pattern with {a,b} stands for, in lower case.
func parsePattern(pattern, marker string) ([]string, error) {
	patterns := []string{strings.ToLower(pattern)}
	for i := 0; i < len(patterns); {
		before, rest, opened := strings.Cut(patterns[i], "{")
		choices, after, closed := strings.Cut(rest, "}")
		if !opened || !closed || !strings.Contains(choices, ",") {
			i++
			continue
		}
		patterns = slices.Delete(patterns, i, i+1)
		for choice := range strings.SplitSeq(choices, ",") {
			patterns = append(patterns, before+strings.TrimSpace(choice)+after)
		}
		if len(patterns) > maxPatterns {
			return nil, fmt.Errorf("the pattern %q has more than %d alternatives", pattern, maxPatterns)
		}
	}
	for i, p := range patterns {
		p = strings.ReplaceAll(p, "[!", "[^") // as a shell writes it
		_, err := path.Match(p, "")
		switch {
		case err != nil, strings.Contains(p, "/"):
			return nil, fmt.Errorf("the pattern %q is not one for a file's name, such as *.xml or *.{xml,txt}", pattern)
		case strings.HasPrefix(p, "."), strings.HasPrefix(p, "~"):
			return nil, fmt.Errorf("the pattern %q fits only names that begin with %c, which are never taken. Write one such as *.xml", pattern, p[0])
		case marker != "" && strings.HasSuffix(p, strings.ToLower(marker)):
			return nil, fmt.Errorf("the pattern %q fits only markers. It must fit the files themselves, as *.xml does", pattern)
		}
		patterns[i] = p
	}
	return patterns, nil
}

func (s *Source) roleOf(name string) role {
	if _, isMarker := s.marked(name); isMarker {
		return markerFile
	}
	name = strings.ToLower(name)
	if slices.Contains(ignoredNames, name) {
		return irrelevant
	}
	if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~") {
		return temporary
	}
	var ending string // a temporary one counts only for a pattern that names it
	if i := slices.IndexFunc(temporaryEndings, func(ending string) bool { return strings.HasSuffix(name, ending) }); i >= 0 {
		ending = temporaryEndings[i]
	}
	for _, pattern := range s.patterns {
		matches, _ := path.Match(pattern, name) // New has checked the pattern
		if matches && strings.HasSuffix(pattern, ending) {
			return message
		}
	}
	if ending != "" {
		return temporary
	}
	return unmatched
}

// wants reports whether a name is that of a message, also of one on its way out.
func (s *Source) wants(name string) bool {
	return s.roleOf(strings.TrimPrefix(name, movingPrefix)) == message
}

// marked returns the name of the file that a marker is for.
func (s *Source) marked(marker string) (name string, isMarker bool) {
	at := len(marker) - len(s.opts.Marker)
	if s.opts.Marker == "" || at < 0 || !strings.EqualFold(marker[at:], s.opts.Marker) {
		return "", false
	}
	return marker[:at], true
}

// markers returns the name of each file's marker. The two may differ in case, unless the marker fits another file exactly.
func (s *Source) markers(line []*listedFile, entries []folder.Entry) map[string]string {
	if s.opts.Marker == "" {
		return nil
	}
	exact, folded := map[string]bool{}, map[string]string{}
	for _, file := range line {
		exact[file.Name] = true
		folded[strings.ToLower(file.Name)] = file.Name
	}
	markers := map[string]string{}
	for _, e := range entries {
		name, isMarker := s.marked(e.Name)
		if isMarker && !exact[name] {
			name, isMarker = folded[strings.ToLower(name)]
		}
		if isMarker {
			markers[name] = e.Name
		}
	}
	return markers
}
