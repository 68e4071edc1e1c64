package processors

import "github.com/jobledger/jobledger/domain"

// AttributeValues returns every recorded value of an attribute, or none if the job lacks it.
// [Job.Attributes] has only the first, and [Job.Truncated] names those that had too many to record.
func (j *Job) AttributeValues(name string) []string {
	recorded := domain.Index{Attributes: j.Attributes, MoreValues: j.MoreValues}
	return recorded.Values(name)
}
