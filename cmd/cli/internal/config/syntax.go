package config

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// document returns the file's one YAML document.
func document(path, text string) (*yaml.Node, error) {
	root := &yaml.Node{Kind: yaml.MappingNode, Line: 1}
	stream := yaml.NewDecoder(strings.NewReader(shield(text)))
	for found := false; ; {
		var next yaml.Node
		switch err := stream.Decode(&next); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(path, text, err)
		case len(next.Content) == 0 || isNull(next.Content[0]):
		case found:
			return nil, Place{path, next.Line}.Errorf("a second YAML document begins here. Remove the ---")
		default:
			root, found = next.Content[0], true
		}
	}
}

var (
	yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
	// unquoted matches a value that begins with a sign which YAML keeps for itself, and is not an alias.
	unquoted = regexp.MustCompile(`(?:: |^ *- |[\[,]) *(?:(\*)(?:[^\w-]|$)|([@%]))`)
	// slips are what the parser's own message does not explain.
	slips = []struct {
		form  *regexp.Regexp
		cause string
	}{
		{regexp.MustCompile(`(?m)^ *\t[ \t]*[^\s#]`), "the line is indented with a tab, which YAML forbids. Use spaces"},
		{regexp.MustCompile(`(?m)^ *([\w-]+:)?\x{A0}`), "the line has a no-break space (U+00A0), as pasted text does. Use a plain space"},
		{regexp.MustCompile("(?m)^```"), "the line is a Markdown fence. Remove it"},
	}
)

func syntaxError(path, text string, err error) error {
	for _, slip := range slips {
		if at := slip.form.FindStringIndex(text); at != nil {
			return Place{path, 1 + strings.Count(text[:at[0]], "\n")}.Errorf("%s", slip.cause)
		}
	}
	parts := yamlError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1]) // the parser leaves out line 1
	place := Place{path, max(line, 1)}
	if lines := strings.Split(text, "\n"); place.Line <= len(lines) {
		if sign := unquoted.FindStringSubmatch(lines[place.Line-1]); sign != nil {
			return place.Errorf("a value that begins with %s needs quotes around it", sign[1]+sign[2])
		}
	}
	return place.Errorf("this is not valid YAML: %s", parts[2])
}
