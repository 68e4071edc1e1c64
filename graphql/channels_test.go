package graphql_test

var (
	_ = admits(readers, `{channels{name}}`, `{refusedMessages{totalCount}}`, `{refusedMessage(id:"x"){id}}`)
	_ = admits(auditors, `{refusedMessagePiece(id:"x",start:0)}`)
	_ = admits(operators, `mutation{submitRefusedMessage(id:"x"){position}}`, `mutation{discardRefusedMessages(ids:[])}`)
)
