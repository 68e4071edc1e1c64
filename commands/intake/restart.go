package intake

// RestartRule says which jobs are restarted with no operator asked.
type RestartRule struct {
	Max         int  // restarts of one job, counted from an operator's last
	Blacklisted bool // BLACKLISTED jobs too, beside FAILED ones
}

// RestartReport counts what a rule restarted, and what it left to an operator.
type RestartReport struct {
	Restarted   int64 `json:"restarted"`
	Exhausted   int64 `json:"exhausted"`
	Cancelled   int64 `json:"cancelled"`
	Blacklisted int64 `json:"blacklisted"`
}
