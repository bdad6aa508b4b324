package edit

import "ex/compiler/diag"

// The reasons for which edits are refused.
const (
	newError         diag.Code = "E8201"
	changedMeaning   diag.Code = "E8202"
	notEditable      diag.Code = "E8203"
	overlappingEdits diag.Code = "E8204"
	halfDone         diag.Code = "E8205"
	newerSyntax      diag.Code = "E8206"
	fileInTheWay     diag.Code = "E8207"
)

// unreadFile warns of a file that no step can look into.
const unreadFile diag.Code = "W1506"
