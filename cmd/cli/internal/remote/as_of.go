package remote

import (
	"fmt"
	"time"
)

const AsOfFields = `asOf { position lagSeconds stopped }`

// AsOf says how fresh an answer from the read models is.
type AsOf struct {
	Position   *string `json:"position"`
	LagSeconds float64 `json:"lagSeconds"`
	Stopped    *string `json:"stopped"`
}

// Warning says that an answer is out of date. It is empty if the read models are less than a second behind.
func (a AsOf) Warning() string {
	lag := time.Duration(a.LagSeconds * float64(time.Second)).Round(time.Second)
	switch {
	case a.Stopped != nil:
		return fmt.Sprintf("Out of date: the read models have stopped, and lack the last %v: %s", lag, *a.Stopped)
	case a.LagSeconds >= 1:
		return fmt.Sprintf("Out of date: the read models lag, and lack the last %v.", lag)
	}
	return ""
}
