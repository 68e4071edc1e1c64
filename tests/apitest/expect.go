package apitest

import (
	"github.com/stretchr/testify/require"
)

// Expect sends an operation once, and requires that the part of its data at a gjson path is as wanted, with no error.
func (c Client) Expect(operation, path, want string) {
	c.api.t.Helper()
	answer := c.Ask(operation)
	require.Empty(c.api.t, answer.Code(), answer.Body)
	require.Equal(c.api.t, want, answer.Get("data."+path), answer.Body)
}
