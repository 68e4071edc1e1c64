package matmas

import "github.com/jobledger/jobledger/processors/idoc"

// DocumentReader returns a reader that knows every field of E1MARAM and E1MAKTM in a flat file, for
// [idoc.Reader.Document]. The processor's own reader takes just the fields that it stores, which its keys for duplicates depend on.
func DocumentReader() idoc.Reader {
	return idoc.Reader{Layouts: wholeLayouts, Plausible: reader.Plausible}
}

var wholeLayouts = map[string]idoc.Layout{"E1MARAM": idoc.LayoutOf(materialFields), "E1MAKTM": reader.Layouts["E1MAKTM"]}

// materialFields is SAP's definition E2MARAM009, with the names that XML has. Earlier versions end sooner.
var materialFields = []idoc.Field{
	{Name: "MSGFN", Width: 3}, {Name: "MATNR", Width: 18}, {Name: "ERSDA", Width: 8}, {Name: "ERNAM", Width: 12},
	{Name: "LAEDA", Width: 8}, {Name: "AENAM", Width: 12}, {Name: "PSTAT", Width: 15}, {Name: "LVORM", Width: 1},
	{Name: "MTART", Width: 4}, {Name: "MBRSH", Width: 1}, {Name: "MATKL", Width: 9}, {Name: "BISMT", Width: 18},
	{Name: "MEINS", Width: 3}, {Name: "BSTME", Width: 3}, {Name: "ZEINR", Width: 22}, {Name: "ZEIAR", Width: 3},
	{Name: "ZEIVR", Width: 2}, {Name: "ZEIFO", Width: 4}, {Name: "AESZN", Width: 6}, {Name: "BLATT", Width: 3},
	{Name: "BLANZ", Width: 3}, {Name: "FERTH", Width: 18}, {Name: "FORMT", Width: 4}, {Name: "GROES", Width: 32},
	{Name: "WRKST", Width: 14}, {Name: "NORMT", Width: 18}, {Name: "LABOR", Width: 3}, {Name: "EKWSL", Width: 4},
	{Name: "BRGEW", Width: 14}, {Name: "NTGEW", Width: 14}, {Name: "GEWEI", Width: 3}, {Name: "VOLUM", Width: 14},
	{Name: "VOLEH", Width: 3}, {Name: "BEHVO", Width: 2}, {Name: "RAUBE", Width: 2}, {Name: "TEMPB", Width: 2},
	{Name: "TRAGR", Width: 4}, {Name: "STOFF", Width: 18}, {Name: "SPART", Width: 2}, {Name: "KUNNR", Width: 10},
	{Name: "WESCH", Width: 14}, {Name: "BWVOR", Width: 1}, {Name: "BWSCL", Width: 1}, {Name: "SAISO", Width: 4},
	{Name: "ETIAR", Width: 2}, {Name: "ETIFO", Width: 2}, {Name: "EAN11", Width: 18}, {Name: "NUMTP", Width: 2},
	{Name: "LAENG", Width: 14}, {Name: "BREIT", Width: 14}, {Name: "HOEHE", Width: 14}, {Name: "MEABM", Width: 3},
	{Name: "PRDHA", Width: 18}, {Name: "CADKZ", Width: 1}, {Name: "ERGEW", Width: 14}, {Name: "ERGEI", Width: 3},
	{Name: "ERVOL", Width: 14}, {Name: "ERVOE", Width: 3}, {Name: "GEWTO", Width: 3}, {Name: "VOLTO", Width: 3},
	{Name: "VABME", Width: 1}, {Name: "KZKFG", Width: 1}, {Name: "XCHPF", Width: 1}, {Name: "VHART", Width: 4},
	{Name: "FUELG", Width: 3}, {Name: "STFAK", Width: 5}, {Name: "MAGRV", Width: 4}, {Name: "BEGRU", Width: 4},
	{Name: "QMPUR", Width: 1}, {Name: "RBNRM", Width: 9}, {Name: "MHDRZ", Width: 6}, {Name: "MHDHB", Width: 6},
	{Name: "MHDLP", Width: 5}, {Name: "VPSTA", Width: 15}, {Name: "EXTWG", Width: 18}, {Name: "MSTAE", Width: 2},
	{Name: "MSTAV", Width: 2}, {Name: "MSTDE", Width: 8}, {Name: "MSTDV", Width: 8}, {Name: "KZUMW", Width: 1},
	{Name: "KOSCH", Width: 18}, {Name: "NRFHG", Width: 1}, {Name: "MFRPN", Width: 40}, {Name: "MFRNR", Width: 10},
	{Name: "BMATN", Width: 18}, {Name: "MPROF", Width: 4}, {Name: "PROFL", Width: 3}, {Name: "IHIVI", Width: 1},
	{Name: "ILOOS", Width: 1}, {Name: "KZGVH", Width: 1}, {Name: "XGCHP", Width: 1}, {Name: "COMPL", Width: 2},
	{Name: "KZEFF", Width: 1}, {Name: "RDMHD", Width: 1}, {Name: "IPRKZ", Width: 1}, {Name: "PRZUS", Width: 1},
	{Name: "MTPOS_MARA", Width: 4}, {Name: "GEWTO_NEW", Width: 5}, {Name: "VOLTO_NEW", Width: 5}, {Name: "WRKST_NEW", Width: 48},
	{Name: "AENNR", Width: 12}, {Name: "MATFI", Width: 1}, {Name: "CMREL", Width: 1}, {Name: "SATNR", Width: 18},
	{Name: "SLED_BBD", Width: 1}, {Name: "GTIN_VARIANT", Width: 2}, {Name: "GENNR", Width: 18}, {Name: "SERLV", Width: 1},
	{Name: "RMATP", Width: 18}, {Name: "GDS_RELEVANT", Width: 1}, {Name: "MCOND", Width: 1}, {Name: "RETDELC", Width: 1},
	{Name: "LOGLEV_RETO", Width: 1}, {Name: "NSNID", Width: 9}, {Name: "WEORA", Width: 1}, {Name: "_-CWM_-TOLGR", Width: 9},
	{Name: "_-CWM_-TARA", Width: 1}, {Name: "_-CWM_-TARUM", Width: 3}, {Name: "PACKCODE", Width: 10}, {Name: "DG_PACK_STATUS", Width: 10},
	{Name: "ANP", Width: 9}, {Name: "MATNR_LONG", Width: 40}, {Name: "BISMT_LONG", Width: 40},
}
