package files

import (
	"fmt"
	"strings"
	"time"

	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/internal/redact"
)

// stray is a name in the folder that the source will not take.
type stray struct {
	firstSeen time.Time
	told      bool
}

// noteStrays tells the observer, once, of each name that stays in the folder and is no message.
func (p *poller) noteStrays(entries []folder.Entry, markers map[string]string) {
	used := make(map[string]bool, len(markers))
	for _, marker := range markers {
		used[marker] = true
	}
	now, before := time.Now(), p.strays
	p.strays = make(map[string]stray, len(before))
	var first error
	var count int
	for _, e := range entries {
		why, after := p.whyLeft(e)
		if why == "" || used[e.Name] {
			continue
		}
		s, known := before[e.Name]
		if !known {
			s.firstSeen = now
		}
		if !s.told && now.Sub(s.firstSeen) >= after {
			s.told = true
			count++
			if first == nil {
				first = fmt.Errorf("%s is left alone: %s", printable(e.Name), why)
			}
		}
		p.strays[e.Name] = s
	}
	if count > 1 {
		first = fmt.Errorf("%w. Other names left alone: %d", first, count-1)
	}
	if first != nil {
		p.observer.Waiting(redact.Own(first))
	}
}

// whyLeft says why an entry is not taken, and after what time that is worth a word.
func (p *poller) whyLeft(e folder.Entry) (why string, after time.Duration) {
	role := p.roleOf(strings.TrimPrefix(e.Name, movingPrefix))
	switch {
	case role == irrelevant:
		return "", 0
	case role == markerFile:
		return "it is a marker, and no file fits it", p.longHold
	case role == temporary:
		return "its name is a hidden or temporary one", p.longHold
	case e.Kind == folder.Subfolder:
		return "subfolders are not read", p.settle
	case role == unmatched:
		return "its name does not fit the source's pattern", p.settle
	}
	return "", 0
}
