package postgres

func (e effects) Connections() int { return int(e.db.jobs.Stat().MaxConns()) }
