package edit

import "ex/compiler/diag"

// The reasons for which edits are refused.
const (
	NewError         diag.Code = "E8201"
	ChangedMeaning   diag.Code = "E8202"
	NotEditable      diag.Code = "E8203"
	OverlappingEdits diag.Code = "E8204"
)
