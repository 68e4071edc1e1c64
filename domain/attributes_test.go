package domain

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func numbered(count int, padding string) (values []string) {
	for i := range count {
		values = append(values, padding+strconv.Itoa(i))
	}
	return values
}

func TestAnAttributeHasEachValueOnceAndASingleOneTakesNoMoreRoom(t *testing.T) {
	var created JobCreated
	require.NoError(t, created.AddAttribute("material", []string{"7", "7"}))
	require.NoError(t, created.AddAttribute("blank", []string{""}))
	assert.Equal(t, JobCreated{Attributes: map[string]string{"material": "7"}}, created)

	require.NoError(t, created.AddAttribute("plant", []string{"", "2000", "1000", "2000"}))
	assert.Equal(t, "2000", created.Attributes["plant"])
	assert.Equal(t, []string{"2000", "1000"}, created.AttributeValues("plant"))
	assert.Empty(t, created.AttributeValues("blank"))
	assert.ErrorContains(t, created.AddAttribute("note", []string{"fine", "a\x00"}), "control character")
}

func TestAnAttributeIsMarkedOnlyIfAValueWasLeftOut(t *testing.T) {
	var created JobCreated
	require.NoError(t, created.AddAttribute("many", numbered(MaxAttributeValues+1, "")))
	require.NoError(t, created.AddAttribute("full", append(numbered(MaxAttributeValues, ""), "0")))
	require.NoError(t, created.AddAttribute("long", numbered(20, strings.Repeat("x", 500))))
	assert.Equal(t, []string{"long", "many"}, created.Truncated)
	assert.Equal(t, numbered(MaxAttributeValues, ""), created.AttributeValues("many"))
	assert.Len(t, created.AttributeValues("long"), 16)
}

func TestAJobInheritsTheAttributesThatItLacksWithAllTheirValues(t *testing.T) {
	var parent, child JobCreated
	require.NoError(t, parent.AddAttribute("material", numbered(MaxAttributeValues+1, "")))
	require.NoError(t, parent.AddAttribute("item", numbered(MaxAttributeValues+1, "")))
	require.NoError(t, child.AddAttribute("material", []string{"7"}))
	child.InheritAttributes(&parent)
	assert.Equal(t, []string{"7"}, child.AttributeValues("material"))
	assert.Equal(t, parent.AttributeValues("item"), child.AttributeValues("item"))
	assert.Equal(t, []string{"item"}, child.Truncated)
}
