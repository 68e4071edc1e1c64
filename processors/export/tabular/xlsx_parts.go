package tabular

import (
	"cmp"
	"fmt"
	"strings"
)

// What a workbook needs around its rows.
const (
	declaration   = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	spreadsheetML = `http://schemas.openxmlformats.org/spreadsheetml/2006/main`
	relationship  = `http://schemas.openxmlformats.org/officeDocument/2006/relationships`
	relationships = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	partType      = `application/vnd.openxmlformats-officedocument.spreadsheetml`

	// Format 49 is "text": such a cell stays text even when somebody edits it.
	styles = `<styleSheet xmlns="` + spreadsheetML + `">` +
		`<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>` +
		`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		`<cellXfs count="4">` +
		`<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
		`<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>` +
		`</cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>` +
		`</styleSheet>`
)

type part struct{ path, xml string }

// parts is everything but the sheets. It comes last, when their number is known.
func parts(name string, sheets int) []part {
	var types, names, links []byte
	for n := 1; n <= sheets; n++ {
		types = fmt.Appendf(types, `<Override PartName="/xl/worksheets/sheet%d.xml" ContentType="%s.worksheet+xml"/>`, n, partType)
		names = fmt.Appendf(names, `<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, appendEscaped(nil, sheetName(name, n)), n)
		links = fmt.Appendf(links, `<Relationship Id="rId%d" Type="%s/worksheet" Target="worksheets/sheet%[1]d.xml"/>`, n, relationship)
	}
	return []part{
		{"[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + partType + `.sheet.main+xml"/>` +
			`<Override PartName="/xl/styles.xml" ContentType="` + partType + `.styles+xml"/>` + string(types) + `</Types>`},
		{"_rels/.rels", relationships +
			`<Relationship Id="rId1" Type="` + relationship + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
		{"xl/workbook.xml", `<workbook xmlns="` + spreadsheetML + `" xmlns:r="` + relationship + `">` +
			`<bookViews><workbookView/></bookViews><sheets>` + string(names) + `</sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", relationships + string(links) +
			`<Relationship Id="rId0" Type="` + relationship + `/styles" Target="styles.xml"/></Relationships>`},
		{"xl/styles.xml", styles},
	}
}

// sheetStart opens a sheet whose headings stay in view.
func sheetStart(columns []Column) string {
	start := []byte(declaration + `<worksheet xmlns="` + spreadsheetML + `"><sheetViews><sheetView workbookViewId="0">` +
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>`)
	for i, column := range columns {
		width := min(max(column.Width+2, len(column.Name)+4), 255)
		start = fmt.Appendf(start, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, width)
	}
	return string(start) + `</cols><sheetData>`
}

// sheetName keeps to Excel's rules: 31 characters, some forbidden, and one name reserved.
func sheetName(name string, n int) string {
	name = strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`\/?*[]:'`, r) {
			return '_'
		}
		return r
	}, cmp.Or(name, "Sheet"))
	suffix := ""
	if n > 1 || strings.EqualFold(name, "History") {
		suffix = fmt.Sprintf(" (%d)", n)
	}
	name, _ = cut(name, 31-len(suffix))
	return name + suffix
}
