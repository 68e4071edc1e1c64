package graphql_test

var (
	_ = admits(readers, `{audit {publicKey}}`, `{auditCheckpoint {text}}`, `{materials {nodes {number}}}`)
	_ = admits(admins, `mutation {rotateAuditKey {publicKey}}`)
)
