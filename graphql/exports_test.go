package graphql_test

var _ = admits(readers, `{export(id: `+noJob+`) {id}}`, `mutation {cancelExport(id: `+noJob+`) {id}}`,
	`mutation {exportJobs(format: CSV) {id}}`, `mutation {exportMaterials(format: XLSX) {id}}`)
