package graphql_test

var (
	_ = admits(readers, `{resources{name}}`, `{agents{name}}`)
	_ = admits(operators, `mutation{takeBackJobs(agent:"x",reason:"x"){changed}}`,
		`mutation{limitResource(name:"x"){changed}}`, `mutation{resetResource(name:"x"){changed}}`, `{archivePreview(ids:[]){complete}}`)
)
