package idoc

// Field is a field of a flat file's record, and its number of columns.
type Field struct {
	Name  string
	Width int
}

// LayoutOf returns the layout of a segment from all its fields in order, as SAP's transaction WE60 lists them.
func LayoutOf(fields []Field) Layout { return layoutFrom(dataColumns.First, fields) }

func layoutFrom(column int, fields []Field) Layout {
	layout := make(Layout, len(fields))
	for _, field := range fields {
		layout[field.Name] = Columns{column, column + field.Width - 1}
		column += field.Width
	}
	return layout
}

// end returns the layout's last column, or 0.
func (l Layout) end() (end int) {
	for _, columns := range l {
		end = max(end, columns.Last)
	}
	return end
}

var controlLayout = layoutFrom(1, []Field{
	{"TABNAM", 10}, {"MANDT", 3}, {"DOCNUM", 16}, {"DOCREL", 4}, {"STATUS", 2}, {"DIRECT", 1}, {"OUTMOD", 1},
	{"EXPRSS", 1}, {"TEST", 1}, {"IDOCTYP", 30}, {"CIMTYP", 30}, {"MESTYP", 30}, {"MESCOD", 3}, {"MESFCT", 3},
	{"STD", 1}, {"STDVRS", 6}, {"STDMES", 6}, {"SNDPOR", 10}, {"SNDPRT", 2}, {"SNDPFC", 2}, {"SNDPRN", 10},
	{"SNDSAD", 21}, {"SNDLAD", 70}, {"RCVPOR", 10}, {"RCVPRT", 2}, {"RCVPFC", 2}, {"RCVPRN", 10}, {"RCVSAD", 21},
	{"RCVLAD", 70}, {"CREDAT", 8}, {"CRETIM", 6}, {"REFINT", 14}, {"REFGRP", 14}, {"REFMES", 14}, {"ARCKEY", 70},
	{"SERIAL", 20},
})
