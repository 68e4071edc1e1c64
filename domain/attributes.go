package domain

import "slices"

// The limits of one attribute's values. Those beyond either are not recorded, and JobCreated.Truncated says so.
const (
	MaxAttributeValues = 1000
	MaxAttributeBytes  = 8 << 10
)

// AttributeValues returns every recorded value of an attribute, or none if the job lacks it.
func (c *JobCreated) AttributeValues(name string) []string {
	first, has := c.Attributes[name]
	if !has {
		return nil
	}
	return append([]string{first}, c.MoreValues[name]...)
}

// AddAttribute records an attribute that the job does not have yet: each value once and in
// order, as far as the limits allow. Empty values are left out.
func (c *JobCreated) AddAttribute(name string, values []string) error {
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
			c.markTruncated(name)
			break
		}
		kept = append(kept, value)
	}
	c.setAttribute(name, kept)
	return nil
}

// InheritAttributes adds those attributes of another job that this one lacks, each with all its values.
func (c *JobCreated) InheritAttributes(from *JobCreated) {
	for name := range from.Attributes {
		if _, has := c.Attributes[name]; has {
			continue
		}
		c.setAttribute(name, from.AttributeValues(name))
		if slices.Contains(from.Truncated, name) {
			c.markTruncated(name)
		}
	}
}

func (c *JobCreated) setAttribute(name string, values []string) {
	if len(values) == 0 {
		return
	}
	if c.Attributes == nil {
		c.Attributes = map[string]string{}
	}
	c.Attributes[name] = values[0]
	if len(values) == 1 {
		return
	}
	if c.MoreValues == nil {
		c.MoreValues = map[string][]string{}
	}
	c.MoreValues[name] = values[1:]
}

// markTruncated keeps the names sorted, so that the event does not depend on the order of a map.
func (c *JobCreated) markTruncated(name string) {
	at, _ := slices.BinarySearch(c.Truncated, name)
	c.Truncated = slices.Insert(c.Truncated, at, name)
}
