package refactor

import "ex/compiler/diag"

// The reasons for which a refactoring is refused.
const (
	reservedName   diag.Code = "E8210"
	nameCollision  diag.Code = "E8211"
	nameIsFixed    diag.Code = "E8212"
	fixedSignature diag.Code = "E8213"
	cannotMove     diag.Code = "E8214"
	cannotInline   diag.Code = "E8215"
)

// The places that are left alone.
const (
	skippedMatch  diag.Code = "W1501"
	UnreachedCode diag.Code = "W1502"
	unchangedUse  diag.Code = "W1505"
)

// matchesOwnOutput warns of a rule that must not be applied twice.
const matchesOwnOutput diag.Code = "W1504"
