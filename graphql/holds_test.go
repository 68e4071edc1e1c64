package graphql_test

var (
	_ = admits(readers, `{holds {queue}}`)
	_ = admits(admins, `mutation {holdQueue(name: "q", reason: "r") {changed}}`, `mutation {releaseQueue(name: "q") {changed}}`)
)
