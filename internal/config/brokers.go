package config

// BrokerKeys is part of Config.
type BrokerKeys struct{}
