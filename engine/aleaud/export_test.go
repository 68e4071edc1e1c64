package aleaud

import "time"

func init() { slowRound = 3 * time.Second }
