package xmltree

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file reads the text between tags, and resolves its references.

func (p *parser) text() error {
	start := p.at
	text, _, _ := strings.Cut(p.Source[start:], "<")
	p.at += len(text)
	if len(p.open) == 0 {
		if stray := strings.TrimLeftFunc(text, unicode.IsSpace); stray != "" {
			return p.errorf(p.at-len(stray), "the text %.20q stands outside the root element", stray)
		}
		return nil
	}
	text, err := p.unescape(text, start)
	p.add(Text, text)
	return err
}

func (p *parser) add(kind Leaf, text string) {
	p.visitLeaf(kind, text)
	switch {
	case int(p.open[len(p.open)-1].index) != len(p.Elements)-1: // text between children is not kept
	case p.piece == "":
		p.piece = text
	case len(p.joined) == 0:
		p.joined = append(append(p.joined, p.piece...), text...)
	default:
		p.joined = append(p.joined, text...)
	}
}

// unescape resolves the references in text, which stands at an offset in Source.
func (p *parser) unescape(text string, offset int) (string, error) {
	if strings.IndexByte(text, '&') < 0 {
		return newlines(text), nil
	}
	var out strings.Builder
	for rest := text; ; {
		before, after, found := strings.Cut(rest, "&")
		out.WriteString(newlines(before))
		if !found {
			return out.String(), nil
		}
		name, following, closed := strings.Cut(after, ";")
		r := reference(name)
		if !closed || r == 0 {
			return "", p.errorf(offset+len(text)-len(after)-1,
				"%.16q is no character that XML knows. Write & as &amp;; entities from a DTD are not resolved", rest[len(before):])
		}
		out.WriteRune(r)
		rest = following
	}
}

var entities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}

// reference returns the character that &name; stands for, or 0.
func reference(name string) rune {
	digits, numeric := strings.CutPrefix(name, "#")
	if !numeric {
		return entities[name]
	}
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(digits, base, 31)
	if err != nil || !utf8.ValidRune(rune(code)) || code < ' ' && !isSpace(byte(code)) {
		return 0
	}
	return rune(code)
}

func newlines(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
