package assembly

// ChannelOptions is part of Options.
type ChannelOptions struct{}

// ChannelParts is part of System.
type ChannelParts struct{}
