package cron

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	longUnits = regexp.MustCompile(`[\d.]+[dw]`)
	unitSpace = regexp.MustCompile(`(\d) +([a-zµ])|([a-z]) +(\d)`)
)

// ParseDuration is time.ParseDuration with d for 24 hours and w for 7 days.
func ParseDuration(text string) (time.Duration, error) {
	compact := unitSpace.ReplaceAllString(strings.TrimSpace(text), "$1$2$3$4")
	d, err := time.ParseDuration(longUnits.ReplaceAllStringFunc(compact, func(part string) string {
		days, err := strconv.ParseFloat(part[:len(part)-1], 64)
		if err != nil {
			return part
		}
		if strings.HasSuffix(part, "w") {
			days *= 7
		}
		return strconv.FormatFloat(days*24, 'f', -1, 64) + "h"
	}))
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a duration, such as 500ms, 30s, 5m, 2h, 30d or 1w", text)
	}
	return d, nil
}
