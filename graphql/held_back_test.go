package graphql_test

var _ = admits(readers, `{heldBackTypes {type}}`)
