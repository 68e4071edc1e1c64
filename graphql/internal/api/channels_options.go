package api

// ChannelOptions is part of Options.
type ChannelOptions struct{}
