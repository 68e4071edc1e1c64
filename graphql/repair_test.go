package graphql_test

var (
	_ = admits(readers, `{schedules {name}}`, `{housekeeping {name}}`)
	_ = admits(operators, `mutation {runSchedule(name: "none") {position}}`, `mutation {runHousekeeping(task: "restart") {position}}`,
		`mutation {editJob(id: `+noJob+`, payload: {text: "x"}, reason: "r") {changed}}`,
		`mutation {resubmitJobs(ids: `+noJob+`, reason: "r") {changed}}`)
)
