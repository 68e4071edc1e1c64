package jobtypes

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
)

func TestAFlowThatCannotWorkIsRefusedWithItsLine(t *testing.T) {
	const toMaterials = "then: [{type: SAP-I-01}]"
	for entries, want := range map[string]string{
		"a:\n    processor: route\n    then:\n      - when: 'true'\n        type: SAP-I-1":                          `line 6: job_types.a.then: the job type "SAP-I-1" is not in this file`,
		"a: {processor: route, then: [{type: onw}]}":                                                                `Did you mean "own"?`,
		"a: {processor: route, then: [{type: a, when: 'false'}]}":                                                   "line 2: job_types.a.then: the follow-ups go round in a cycle: a → a.",
		"a: {processor: route, then: [{type: own}]}\n  own: {" + toMaterials + "}\n  SAP-I-01: {then: [{type: a}]}": "line 3: job_types.own.then: the follow-ups go round in a cycle: SAP-I-01 → a → own → SAP-I-01.",
		"a:\n    processor: route\n    then:\n      - type: own\n        send: output":                              "line 6: job_types.a.then.send: the processor route has no output",
		"a: {processor: file, url: 'file:///out', then: [{type: own, send: output}]}":                               "the processor file has no output",
		"a:\n    processor: route\n    then:\n      - {type: own, when: '$output.ok'}":                              "line 5: job_types.a.then.when: `$output.ok`: variable not defined: $output",
		"own:\n    then:\n      - {type: SAP-I-01, when: '.a =='}":                                                  "line 4: job_types.own.then.when: `.a ==`: this is not valid jq",
		"a: {processor: route}":                                                             "line 2: job_types.a.then: a route needs",
		"a: {processor: route, then: [{when: 'true'}]}":                                     "line 2: job_types.a.then.type: each entry needs",
		"SAP-I-01:\n    then: [{type: own}]\n    unmatched: ignore":                         "line 4: job_types.SAP-I-01.unmatched: this key belongs to the processor route",
		"a:\n    processor: exec\n    command: [x]\n    agent: plant-7\n    " + toMaterials: "line 6: job_types.a.then: this job type runs on the agent plant-7",
		"remote: {" + toMaterials + "}":                                                     "line 2: job_types.remote.then: this job type runs on the agent plant-8",
	} {
		cfg, err := load(t, entries)
		if err == nil {
			_, err = Build(cfg, []processors.Type{{Name: "own"}, {Name: "remote", Agent: "plant-8"}})
		}
		assert.ErrorContains(t, err, want, entries)
	}
}

func TestBranchesMayMeetAgainAndEndAtAnAgent(t *testing.T) {
	_, err := built(t, `a: {processor: route, then: [{type: own}, {type: SAP-I-01}, {type: site}]}
  own: {then: [{type: SAP-I-01, send: output}]}
  SAP-I-01: {then: [{type: site}]}
  site: {processor: exec, command: [x], agent: plant-7}`, processors.Type{Name: "own"})
	assert.NoError(t, err)
}

func TestAProgramsOwnFollowUpsComeBeforeTheConfiguredOnes(t *testing.T) {
	own := processors.Type{Name: "own", Then: func(ctx context.Context, job *processors.Job) error {
		return job.FollowUp(ctx, processors.FollowUp{Type: "first"})
	}}
	types, err := built(t, "own: {then: [{type: SAP-I-01}]}", own)
	require.NoError(t, err)
	var made []string
	record := &attempt.Record{FollowUp: func(_ context.Context, jobType string, _ attempt.Payload, _ []string) error {
		made = append(made, jobType)
		return nil
	}}
	require.NoError(t, types["own"].Then(t.Context(), attempt.Bind(&processors.Job{}, record)))
	assert.Equal(t, []string{"first", "SAP-I-01"}, made)
}

func TestOnlyARouteWithAConditionRefusesAFlatIDocThatJQCannotRead(t *testing.T) {
	types, err := built(t, `all: {processor: route, then: [{type: SAP-I-01}]}
  some: {processor: route, then: [{type: SAP-I-01, when: 'true'}]}`)
	require.NoError(t, err)
	flat := payload(fmt.Sprintf("EDI_DC40\n%-63sEUR\n", "Z2OWN000"))
	_, err = intake.Split(types["all"], flat)
	assert.NoError(t, err)
	_, err = intake.Split(types["some"], flat)
	assert.ErrorContains(t, err, "Z1OWN")
}

func TestThenNamesItsTypesWhereAJobsWorkCannotBeRolledBack(t *testing.T) {
	types, err := built(t, `post: {processor: http, url: "http://127.0.0.1/", then: [{type: own}, {type: SAP-I-01, when: 'false'}]}
  own: {then: [{type: last}]}
  SAP-I-01: {then: [{type: last}]}
  in: {processor: route, then: [{type: last}]}
  last: {processor: exec, command: [x]}`, processors.Type{Name: "own", FollowUpTypes: []string{"first"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"own", "SAP-I-01"}, types["post"].FollowUpTypes)
	assert.Equal(t, []string{"first", "last"}, types["own"].FollowUpTypes)
	assert.Empty(t, types["SAP-I-01"].FollowUpTypes)
	assert.Empty(t, types["in"].FollowUpTypes)
}
