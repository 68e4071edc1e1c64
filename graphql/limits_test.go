package graphql_test

var (
	_ = admits(readers, `{resources{name}}`)
	_ = admits(operators, `mutation{limitResource(name:"x"){changed}}`, `mutation{resetResource(name:"x"){changed}}`, `{archivePreview(ids:[]){complete}}`)
)
