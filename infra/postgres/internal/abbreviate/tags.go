package abbreviate

import "strings"

// tags is what stands around the fields of a MATMAS. Stored payloads refer to a tag by its place
// here, so the list may only grow at its end, to 256 tags at most.
var tags = func() []string {
	tags := []string{
		`<?xml version="1.0" encoding="UTF-8"?>`, `<?xml version="1.0" encoding="utf-8"?>`, `<?xml version="1.0"?>`,
		`<IDOC BEGIN="1">`, `</IDOC>`,
	}
	for name := range strings.FieldsSeq(`MATMAS01 MATMAS02 MATMAS03 MATMAS04 MATMAS05 MATMAS06`) {
		tags = append(tags, "<"+name+">", "</"+name+">")
	}
	for name := range strings.FieldsSeq(`
		EDI_DC40 E1MARAM E1MARA1 E1MAKTM E1MARCM E1MARC1 E1MARDM E1MFHMM E1MPGDM E1MPOPM E1MPRWM E1MVEGM E1MVEUM E1MKALM
		E1MARMM E1MEANM E1MBEWM E1MLGNM E1MLGTM E1MVKEM E1MLANM E1MTXHM E1MTXLM`) {
		tags = append(tags, "<"+name+` SEGMENT="1">`, "</"+name+">")
	}
	return tags
}()
