package files

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/processors/xmltree"
)

func FuzzAnXMLFileIsFinishedOnlyOnceItsRootIsClosed(f *testing.F) {
	f.Add(`<?xml version="1.0"?><!-- </a> --><a b="/>"><a/><c><![CDATA[</a>]]></c><a></a ></a>`)
	f.Add("<p:a xmlns:p='>'>\r\n<?pi </p:a>?></p:a>\n")
	f.Add(`<!--><a/>--><a></a>`)
	f.Fuzz(func(t *testing.T, document string) {
		text := bytes.TrimLeft([]byte(document), whitespace)
		if _, err := xmltree.Parse(document); err != nil || len(text) > 1000 || text[0] != '<' {
			return
		}
		require.Equal(t, finished, xmlEnding(text))
		for length := 1; length < len(text); length++ {
			if xmlEnding(text[:length]) == finished {
				_, err := xmltree.Parse(string(text[:length]))
				require.NoError(t, err, "%q passes for whole", text[:length])
			}
		}
	})
}
