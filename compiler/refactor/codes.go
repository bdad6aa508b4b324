package refactor

import "ex/compiler/diag"

// The reasons for which a rename is refused.
const (
	ReservedName  diag.Code = "E8210"
	NameCollision diag.Code = "E8211"
	FixedName     diag.Code = "E8212"
)

// The places that are left alone.
const (
	SkippedMatch  diag.Code = "W1501"
	UnreachedCode diag.Code = "W1502"
)
