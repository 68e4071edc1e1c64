// Package abbreviate replaces the tags of a MATMAS IDoc's fields and segments by one or two bytes each, and restores them exactly.
//
// One such message is mostly names that occur once in it, which no compressor can shorten unless it knows them.
// A zstd dictionary of the same names saves less, and doubles the time to compress, since the library copies its tables for each frame.
//
// The short form is the plain size in two bytes, and then the text. In that, <NAME>value</NAME> has become a mark for
// the name and the value, which ends at the next mark. The other known tags have each become a mark too.
// Marks are control characters that XML does not allow.
package abbreviate

import (
	"bytes"
	"encoding/binary"
	"math"
)

const (
	// tagMark comes before a place in tags. A lower mark and the next byte are a name's place.
	tagMark = 0x07
	// endMark ends a value after which no other mark follows at once.
	endMark = 0x08
	// From firstNearMark to lastNearMark, a mark stands for the first, second or a later name after the previous field's.
	firstNearMark = 0x0e
	lastNearMark  = 0x1f

	sizeBytes = 2
	// headBytes is how far into a message its material is looked for. The control record comes before it.
	headBytes = 2 << 10
)

var places, tagPlaces = placesOf(names), placesOf(tags)

func placesOf(list []string) map[string]int {
	places := make(map[string]int, len(list))
	for place, text := range list {
		places[text] = place
	}
	return places
}

func isMark(c byte) bool { return c <= lastNearMark && (c <= endMark || c >= firstNearMark) }

// hasMark is a loop of its own, since slices.ContainsFunc would make a call for each byte.
func hasMark(text []byte) bool {
	n := 0
	for n < len(text) && !isMark(text[n]) {
		n++
	}
	return n < len(text)
}

// Shorten returns the short form, or false for what is no MATMAS in XML or has more than 65,535 bytes.
func Shorten(plain []byte) ([]byte, bool) {
	head := plain[:min(len(plain), headBytes)]
	if len(plain) > math.MaxUint16 || !bytes.Contains(head, []byte("<E1MARAM")) || hasMark(plain) {
		return nil, false
	}
	short := binary.BigEndian.AppendUint16(make([]byte, 0, len(plain)/2), uint16(len(plain)))
	previous, inValue := 0, false
	for len(plain) > 0 {
		if place, value, length := fieldAt(plain); length > 0 {
			short = append(appendMark(short, place, previous), value...)
			previous, inValue = place, true
			plain = plain[length:]
			continue
		}
		place, length := tagAt(plain)
		if length > 0 {
			short = append(short, tagMark, byte(place))
		} else {
			if inValue {
				short = append(short, endMark)
			}
			length = 1 + before(plain[1:], '<')
			short = append(short, plain[:length]...)
		}
		inValue = false
		plain = plain[length:]
	}
	if inValue {
		short = append(short, endMark)
	}
	return short, true
}

// before is how many bytes come before the first c, or all if there is none. Names and values are too short for bytes.IndexByte to pay.
func before(text []byte, c byte) int {
	n := 0
	for n < len(text) && text[n] != c {
		n++
	}
	return n
}

// fieldAt reads <NAME>value</NAME> with a known name at the start of a text. The length is zero if that is not there.
func fieldAt(text []byte) (place int, value []byte, length int) {
	const longestTag = 24 // bounds the search in a text that has no '>'
	if text[0] != '<' {
		return 0, nil, 0
	}
	nameEnd := before(text[:min(len(text), longestTag)], '>')
	place, known := places[string(text[1:nameEnd])]
	if !known || nameEnd == len(text) || nameEnd == longestTag {
		return 0, nil, 0
	}
	tag, rest := text[1:nameEnd+1], text[nameEnd+1:] // the tag is NAME>
	value = rest[:before(rest, '<')]
	rest = rest[len(value):]
	if len(rest) < 2 || rest[1] != '/' || !bytes.HasPrefix(rest[2:], tag) {
		return 0, nil, 0
	}
	return place, value, len("<") + len(tag) + len(value) + len("</") + len(tag)
}

// tagAt returns the place and length of the one of tags with which a text starts. The length is zero if there is none.
func tagAt(text []byte) (place, length int) {
	const longestTag = 40
	if text[0] != '<' {
		return 0, 0
	}
	length = 1 + bytes.IndexByte(text[:min(len(text), longestTag)], '>')
	place, known := tagPlaces[string(text[:length])]
	if !known {
		return 0, 0
	}
	return place, length
}

func appendMark(short []byte, place, previous int) []byte {
	if skipped := place - previous - 1; skipped >= 0 && skipped <= lastNearMark-firstNearMark {
		return append(short, byte(firstNearMark+skipped))
	}
	return binary.BigEndian.AppendUint16(short, uint16(place))
}

// Restore undoes Shorten. It returns false for a short form that names no field or tag, or does not come to the size that it states.
func Restore(short []byte) ([]byte, bool) {
	if len(short) < sizeBytes {
		return nil, false
	}
	size := int(binary.BigEndian.Uint16(short))
	plain := make([]byte, 0, size)
	place, open := 0, ""
	for i := sizeBytes; i < len(short) && len(plain) <= size; i++ {
		c := short[i]
		if !isMark(c) {
			plain = append(plain, c)
			continue
		}
		if open != "" {
			plain = append(append(append(plain, "</"...), open...), '>')
		}
		switch {
		case c == endMark:
			open = ""
			continue
		case c == tagMark && i+1 < len(short) && int(short[i+1]) < len(tags):
			i++
			plain = append(plain, tags[short[i]]...)
			open = ""
			continue
		case c >= firstNearMark:
			place += 1 + int(c-firstNearMark)
		case i+1 < len(short):
			place = int(binary.BigEndian.Uint16(short[i:]))
			i++
		default:
			return nil, false
		}
		if place >= len(names) {
			return nil, false
		}
		open = names[place]
		plain = append(append(append(plain, '<'), open...), '>')
	}
	return plain, len(plain) == size
}
