package check

import "ex/compiler/diag"

// The codes of mistakes in types.
const (
	TypeMismatch     diag.Code = "E1001"
	WrongArguments   diag.Code = "E1002"
	WrongOperand     diag.Code = "E1003"
	Immutable        diag.Code = "E1004"
	MissingValue     diag.Code = "E1005"
	MissingField     diag.Code = "E1006"
	MayBeMissing     diag.Code = "E1007"
	NotConforming    diag.Code = "E1008"
	CannotInfer      diag.Code = "E1009"
	WrongTypeArgs    diag.Code = "E1010"
	CircularType     diag.Code = "E1011"
	WrongPattern     diag.Code = "E1012"
	NotAResource     diag.Code = "E1013"
	EscapingResource diag.Code = "E1014"
	Unassigned       diag.Code = "E1015"
	WrongInheritance diag.Code = "E1016"
	TooComplex       diag.Code = "E1017"
	Erased           diag.Code = "E1018"
)

// Misplaced is code that parses, and cannot stand where it does.
const Misplaced diag.Code = "E2006"

// The codes of mistakes in names.
const (
	UnknownName   diag.Code = "E3001"
	UnknownMember diag.Code = "E3002"
	Duplicate     diag.Code = "E3003"
	NotVisible    diag.Code = "E3004"
	WrongSort     diag.Code = "E3005"
	UsedTooEarly  diag.Code = "E3006"
)

// The codes of mistakes with results, matches, futures and the world outside the program.
const (
	DroppedResult   diag.Code = "E4001"
	CannotRaise     diag.Code = "E4002"
	UnhandledResult diag.Code = "E4003"
	NotAResult      diag.Code = "E4004"
	WrongError      diag.Code = "E4005"

	NotExhaustive diag.Code = "E5001"
	Refutable     diag.Code = "E5002"

	AwaitOutsideAsync diag.Code = "E6001"
	NotAwaited        diag.Code = "E6002"
	NotAFuture        diag.Code = "E6003"

	WrongExtern    diag.Code = "E7001"
	CannotValidate diag.Code = "E7002"
	CannotCross    diag.Code = "E7003"
	WrongMain      diag.Code = "E7004"
)

// The codes of warnings.
const (
	UnusedVariable  diag.Code = "W1001"
	UnreachableArm  diag.Code = "W1002"
	UnreachableCode diag.Code = "W1003"
	NeverMissing    diag.Code = "W1004"
	PositionAsValue diag.Code = "W1005"
)
