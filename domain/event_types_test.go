package domain_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
)

func TestEveryEventTypeCanBeReadBackUnderItsName(t *testing.T) {
	method := regexp.MustCompile(`(?m)^func \((?:\w+ )?\*?(\w+)\) EventType\(\)`)
	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	var names []string
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range method.FindAllStringSubmatch(string(source), -1) {
			names = append(names, match[1])
		}
	}
	require.Contains(t, names, "JobCreated")
	for _, name := range names {
		fact, known := domain.NewFact(name)
		if assert.True(t, known, "add %s to the list in event_types.go", name) {
			assert.Equal(t, name, reflect.TypeOf(fact).Elem().Name())
			assert.Equal(t, name, fact.EventType())
		}
	}
}
