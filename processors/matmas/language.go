package matmas

import "strings"

// isoLanguages translates SAP's one-character language keys, in which case matters.
var isoLanguages = map[string]string{
	"0": "SR", "1": "ZH", "2": "TH", "3": "KO", "4": "RO", "5": "SL", "6": "HR", "7": "MS", "8": "UK", "9": "ET",
	"A": "AR", "B": "HE", "C": "CS", "D": "DE", "E": "EN", "F": "FR", "G": "EL", "H": "HU", "I": "IT", "J": "JA",
	"K": "DA", "L": "PL", "M": "ZF", "N": "NL", "O": "NO", "P": "PT", "Q": "SK", "R": "RU", "S": "ES", "T": "TR",
	"U": "FI", "V": "SV", "W": "BG", "X": "LT", "Y": "LV", "Z": "Z1", "a": "AF", "b": "IS", "c": "CA", "d": "SH",
	"i": "ID",
}

// isoLanguage returns the code under which a language is stored. An unknown key stays as it is.
func isoLanguage(code string) string {
	if iso, known := isoLanguages[code]; known {
		return iso
	}
	if len(code) == 2 {
		return strings.ToUpper(code)
	}
	return code
}
