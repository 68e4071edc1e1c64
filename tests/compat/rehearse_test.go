//go:build unix

package compat_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"
)

func TestARehearsalListsTheJobsOfFormatOneAsUnknown(t *testing.T) {
	in, _ := restore(t, "testdata/1")
	in.AddNode("--roles", "orchestrator,api")
	report := gjson.Parse(in.ok("rehearse", "--config", in.path("jobledger.yaml"), "--state", "succeeded", "--json"))
	assert.Positive(t, report.Get("jobs").Int())
	assert.Equal(t, report.Get("jobs").Int(), report.Get(`unknown.#(reason%"*format 1*")#|#`).Int(), report.Raw)

	resubmitted := in.CLI("resubmit", "--changed", "--dry-run")
	assert.Equal(t, 1, resubmitted.Code)
	assert.Contains(t, resubmitted.Stderr, "format 1")
}
