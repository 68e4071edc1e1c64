package config

import (
	"time"

	"github.com/jobledger/jobledger/domain"
)

// MaterialType is the job type that exists unless the file redefines it.
const MaterialType = "SAP-I-01"

// maxAttributes leaves room for those that a processor or a channel adds.
const maxAttributes = 24

// maxQueueSelectors bounds the work for a message, in which each of them may be tried.
const maxQueueSelectors = 100

// JobType is one entry of job_types. A zero value stands for the default, or for
// what the Go program that brings the type has set.
type JobType struct {
	Place Place
	// Processor is empty for a type that a Go program brings, and for MaterialType as it is built in.
	Processor string `key:"processor" oneof:"matmas route http file exec publish"`

	Queue      []Queue             `key:"queue" single:"true"`
	Attributes map[string]Selector `key:"attributes"`

	Then        []FollowUp   `key:"then"`
	Acknowledge *Acknowledge `key:"acknowledge"`
	Expect      *Expect      `key:"expect"`

	Retries

	Priority domain.Priority `key:"priority"`

	// These bound how many jobs of the type run at once.
	Resources       []string `key:"resources"`
	Concurrency     int      `key:"concurrency" min:"1" max:"1000000"`
	NodeConcurrency int      `key:"node_concurrency" min:"1" max:"10000"`

	// Retention is how long finished jobs stay in the database, and Archive whether they then go to cold storage.
	Retention      time.Duration `key:"retention" min:"1ms"`
	Archive        *bool         `key:"archive"` // nil where the key is absent
	BlacklistAbove Size          `key:"blacklist_above" min:"1"`

	Mapping `processor:"http file exec publish"`
	Route   `processor:"route"`
	HTTP    `processor:"http"`
	File    `processor:"file"`
	Exec    `processor:"exec"`
	Publish `processor:"publish"`
}

// Retries is how often and how long a job is tried.
type Retries struct {
	Attempts   int           `key:"attempts" min:"1" max:"1000000"`
	Backoff    time.Duration `key:"backoff" min:"1ms" max:"30d"`
	MaxBackoff time.Duration `key:"max_backoff" min:"1ms" max:"30d"`
	Timeout    time.Duration `key:"timeout" min:"1ms" max:"30d"`
}

func (r *Retries) check(at keys) error {
	if r.MaxBackoff != 0 && r.MaxBackoff < r.Backoff {
		return at.errorf("max_backoff", "%s is less than the backoff of %s", r.MaxBackoff, r.Backoff)
	}
	return nil
}

func (t *JobType) check(at keys) error {
	for _, queue := range t.Queue {
		if queue.CSV != "" && len(t.Queue) > 1 {
			return at.errorf("queue", "csv makes a job of each row of a file, and cannot stand in a list with other selectors")
		}
	}
	if len(t.Attributes) > maxAttributes {
		return at.errorf("attributes", "there are %d; the limit is %d", len(t.Attributes), maxAttributes)
	}
	if at.has("queue") && (len(t.Queue) == 0 || len(t.Queue) > maxQueueSelectors) {
		return at.errorf("queue", "it must be a selector such as {idoc: material}, or a list of 1 to %d of them", maxQueueSelectors)
	}
	if t.Processor == "route" && len(t.Then) == 0 {
		return at.errorf("then", "a route needs a list of follow-ups, such as [{type: SAP-I-01}]")
	}
	if t.Processor == "file" && at.decoder.outside == nil { // a proposal's url may lack its variables
		return t.checkFile(at)
	}
	return nil
}

func (c *Config) addMaterialType() {
	if c.JobTypes == nil {
		c.JobTypes = map[string]JobType{}
	}
	if _, defined := c.JobTypes[MaterialType]; !defined {
		c.JobTypes[MaterialType] = JobType{}
	}
}
