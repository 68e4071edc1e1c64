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
	var index Index
	require.NoError(t, index.Add("material", []string{"7", "7"}))
	require.NoError(t, index.Add("blank", []string{""}))
	assert.Equal(t, Index{Attributes: map[string]string{"material": "7"}}, index)

	require.NoError(t, index.Add("plant", []string{"", "2000", "1000", "2000"}))
	assert.Equal(t, "2000", index.Attributes["plant"])
	assert.Equal(t, []string{"2000", "1000"}, index.Values("plant"))
	assert.Empty(t, index.Values("blank"))
	assert.ErrorContains(t, index.Add("note", []string{"fine", "a\x00"}), "control character")
}

func TestAnAttributeIsMarkedOnlyIfAValueWasLeftOut(t *testing.T) {
	var index Index
	require.NoError(t, index.Add("many", numbered(MaxAttributeValues+1, "")))
	require.NoError(t, index.Add("full", append(numbered(MaxAttributeValues, ""), "0")))
	require.NoError(t, index.Add("long", numbered(20, strings.Repeat("x", 500))))
	assert.Equal(t, []string{"long", "many"}, index.Truncated)
	assert.Equal(t, numbered(MaxAttributeValues, ""), index.Values("many"))
	assert.Len(t, index.Values("long"), 16)
}

func TestAJobInheritsTheAttributesThatItLacksWithAllTheirValues(t *testing.T) {
	var parent, child Index
	require.NoError(t, parent.Add("material", numbered(MaxAttributeValues+1, "")))
	require.NoError(t, parent.Add("item", numbered(MaxAttributeValues+1, "")))
	require.NoError(t, child.Add("material", []string{"7"}))
	child = child.With(parent)
	assert.Equal(t, []string{"7"}, child.Values("material"))
	assert.Equal(t, parent.Values("item"), child.Values("item"))
	assert.Equal(t, []string{"item"}, child.Truncated)
}

func TestAMatchIgnoresOnlyBlanksAndTheZerosOfLongNumbers(t *testing.T) {
	for _, c := range []struct {
		recorded, asked string
		holds           bool
	}{
		{"4711", "000000000000004711", true},
		{"0000004711", "4711", true},
		{"0000000000", "0", true},
		{"a=b", " a=b ", true},
		{"0001", "1", false},
		{"10001", "1000", false},
		{"PUMP", "pump", false},
		{"0000000A11", "A11", false},
	} {
		index := Index{Attributes: map[string]string{"n": "first"}, MoreValues: map[string][]string{"n": {c.recorded}}}
		assert.Equal(t, c.holds, AttributeMatch{"n", c.asked}.Holds(index), "%+v", c)
		assert.False(t, AttributeMatch{"other", c.asked}.Holds(index))
	}
}

func TestAReindexingThatAnEditHasOvertakenChangesNothing(t *testing.T) {
	job := Job{State: Failed, Queues: []string{"q"}}
	job.Evolve(Event{Fact: &JobReindexed{PayloadVersion: 1}}, 5)
	assert.EqualValues(t, 5, job.IndexedAt)
	job.Evolve(Event{Fact: &JobEdited{Version: 2, Index: &Index{}}}, 6)
	job.Evolve(Event{Fact: &JobReindexed{PayloadVersion: 1}}, 7)
	assert.EqualValues(t, 6, job.IndexedAt)
}
