package domain

import (
	"maps"
	"slices"
)

// The limits of one attribute's values. Those beyond either are not recorded, and Index.Truncated says so.
const (
	MaxAttributeValues = 1000
	MaxAttributeBytes  = 8 << 10
)

// Index is what a job can be searched by: its attributes with all their values.
// JobCreated gives a job its first, and JobEdited and JobReindexed replace it.
type Index struct {
	Attributes map[string]string   `json:"attributes,omitempty"` // the first value of each
	MoreValues map[string][]string `json:"moreValues,omitempty"` // the further values of those that have several
	Truncated  []string            `json:"truncated,omitempty"`  // those that had more values than are recorded
}

// JobReindexed gives a job the attributes that its type finds in its payload today. It is the
// only event that also applies to a finished job.
type JobReindexed struct {
	Place          Position `json:"place"`          // the job's, by which it is found in a long queue
	PayloadVersion int      `json:"payloadVersion"` // that was read; after a later edit the event changes nothing
	Index          Index    `json:"index"`
}

func (*JobReindexed) EventType() string { return "JobReindexed" }

// IndexOf returns the index that a fact gives its job, if it gives one.
func IndexOf(fact Fact) (_ Index, gives bool) {
	switch fact := fact.(type) {
	case *JobCreated:
		return fact.Index(), true
	case *JobReindexed:
		return fact.Index, true
	case *JobEdited:
		if fact.Index != nil {
			return *fact.Index, true
		}
	}
	return Index{}, false
}

// Values returns every recorded value of an attribute, or none if the job lacks it.
func (x Index) Values(name string) []string {
	first, has := x.Attributes[name]
	if !has {
		return nil
	}
	return append([]string{first}, x.MoreValues[name]...)
}

// Equal reports whether both have the same attributes, with the same values in the same order.
func (x Index) Equal(other Index) bool {
	return maps.Equal(x.Attributes, other.Attributes) && maps.EqualFunc(x.MoreValues, other.MoreValues, slices.Equal) &&
		slices.Equal(x.Truncated, other.Truncated)
}

// Only returns those attributes whose names are wanted.
func (x Index) Only(wanted func(name string) bool) (some Index) {
	for name := range x.Attributes {
		if wanted(name) {
			some.take(name, x)
		}
	}
	return some
}

// With returns the attributes together with those of another job that they lack.
func (x Index) With(inherited Index) Index {
	all := inherited.Only(func(name string) bool { return x.Attributes[name] == "" })
	for name := range x.Attributes {
		all.take(name, x)
	}
	return all
}

// Add records an attribute that the job does not have yet: each value once and in
// order, as far as the limits allow. Empty values are left out.
func (x *Index) Add(name string, values []string) error {
	var kept []string
	size := 0
	for _, value := range values {
		if value == "" || slices.Contains(kept, value) {
			continue
		}
		if err := CheckName("attribute name", name); err != nil {
			return err
		}
		if err := CheckName("attribute "+name, value); err != nil {
			return err
		}
		size += len(value)
		if len(kept) == MaxAttributeValues || size > MaxAttributeBytes {
			x.markTruncated(name)
			break
		}
		kept = append(kept, value)
	}
	x.set(name, kept)
	return nil
}

func (x *Index) take(name string, from Index) {
	x.set(name, from.Values(name))
	if slices.Contains(from.Truncated, name) {
		x.markTruncated(name)
	}
}

func (x *Index) set(name string, values []string) {
	if len(values) == 0 {
		return
	}
	if x.Attributes == nil {
		x.Attributes = map[string]string{}
	}
	x.Attributes[name] = values[0]
	if len(values) == 1 {
		return
	}
	if x.MoreValues == nil {
		x.MoreValues = map[string][]string{}
	}
	x.MoreValues[name] = values[1:]
}

// markTruncated keeps the names sorted, so that an event does not depend on the order of a map.
func (x *Index) markTruncated(name string) {
	at, _ := slices.BinarySearch(x.Truncated, name)
	x.Truncated = slices.Insert(x.Truncated, at, name)
}

// Index returns the attributes with which the job was created.
func (c *JobCreated) Index() Index { return Index{c.Attributes, c.MoreValues, c.Truncated} }

// SetIndex replaces the attributes of an event that has yet to be written.
func (c *JobCreated) SetIndex(x Index) {
	c.Attributes, c.MoreValues, c.Truncated = x.Attributes, x.MoreValues, x.Truncated
}
