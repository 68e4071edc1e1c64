package config

// BrokerSourceKeys is part of Source.
type BrokerSourceKeys struct{}
