package auth

// ErrorText picks the text of an error that the principal may read: the whole one,
// which is content, or its summary in Jobledger's own words.
func (p Principal) ErrorText(whole, summary string) string {
	if p.Can(ReadContent) {
		return whole
	}
	return summary
}
