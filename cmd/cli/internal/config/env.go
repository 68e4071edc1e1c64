package config

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Braces end a value in YAML's {a: b} form, so those of ${VAR} pass through the
// parser as two noncharacters. Variables are read after parsing: a value is never YAML.
const opening, closing = "\uFDD0", "\uFDD1"

var (
	written  = regexp.MustCompile(`\$\{([A-Za-z_][A-Za-z0-9_]*)\}`)
	shielded = regexp.MustCompile(`\$?\$(\{|` + opening + `\w+` + closing + `)`)
	unshield = strings.NewReplacer(opening, "{", closing, "}")
)

func shield(text string) string {
	return written.ReplaceAllString(text, "$$"+opening+"${1}"+closing)
}

// expand replaces each ${VAR} with its value, and $${ with ${. It also returns the variables' values.
func expand(value string, lookUp func(name string) (string, bool)) (expanded string, used []string, err error) {
	expanded = shielded.ReplaceAllStringFunc(value, func(match string) string {
		if strings.HasPrefix(match, "$$") {
			return unshield.Replace(match[1:])
		}
		if match == "${" {
			err = errors.New("a variable is written ${NAME}, of letters, digits and _. For the text ${ itself, write $${")
			return ""
		}
		name := strings.Trim(match, "$"+opening+closing)
		found, set := lookUp(name)
		if !set {
			err = fmt.Errorf("the environment variable %s is not set", name)
		}
		used = append(used, found)
		return found
	})
	return expanded, used, err
}
