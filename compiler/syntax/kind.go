package syntax

// A Kind says what a node is. Both languages share the kinds; [Kind.Layout] gives each one's parts.
type Kind uint8

// The kinds of node.
const (
	// Structure.

	KindNone       Kind = iota // an absent part
	KindBad                    // code that did not parse, with any nodes saved from it
	KindFile                   // declarations
	KindList                   // never empty: an empty list is absent
	KindIdent                  // every name that is declared or used, self and Self too
	KindAnnotation             // its first token is the @name

	// Declarations. Op is the visibility keyword in force, if any. The span starts at the first annotation.

	KindFuncDecl   // Receiver is the Param of an extension method
	KindVarDecl    // a global, local or field; `struct { } name` has a KindStructDecl as Type
	KindStructDecl // also stands as a type; the Body of every declaration is a Block
	KindUnionDecl  // also stands as a type
	KindVariantDecl
	KindInterfaceDecl // also a contract
	KindEnumDecl      // Bases holds the underlying type
	KindClassDecl
	KindSchemaDecl
	KindCaseDecl // of an enum or a variant
	KindImplDecl // impl Type for Target
	KindTypeDecl // type Name = Type
	KindAliasDecl
	KindNamespaceDecl
	KindTestDecl   // Value is the title
	KindParam      // also a capture, and the variable of a ForIn; Value is the default
	KindTypeParam  // Type is the default
	KindConstraint // one part of a where clause
	KindBase       // a base with a visibility keyword, which is Op; any other base is a bare type
	KindImport     // Value is a string or a path; Args are FieldInits such as version
	KindImportItem
	KindUsing // Op is KwNamespace for using namespace
	KindExport

	// Statements. An expression stands as a statement by itself.

	KindBlock // statements, members or declarations; it has no braces after `case:`
	KindIf    // also a value, a type, a member and a declaration; a branch is a Block or one node
	KindWhile
	KindDoWhile
	KindLoop // also a value
	KindFor
	KindForIn  // Pattern and Index are Params
	KindSwitch // also match, and also a value; Items are Cases
	KindCase   // Items are patterns or values; in Chemical, `Some(x)` is a Call
	KindMatch  // var Pattern = Value else Else; also the Condition of an If
	KindReturn
	KindBreak
	KindContinue
	KindUnreachable
	KindThrow    // also raise
	KindTry      // try Body catch Pattern Else
	KindDestruct // Op is KwDestruct, KwDelete or KwDealloc; FlagBracketed marks `[]`
	KindProvide  // also with
	KindUnsafe   // Value is the flag; Body is a Block or an expression
	KindComptime // a Block or an expression
	KindAssign   // Op is Assign, or the operator of a compound assignment
	KindAsm      // the operand expressions

	// Patterns.

	KindDefault     // default, or _
	KindCasePattern // Name(Items), or Name{Items} with FlagBracketed
	KindRest        // the .. of an array pattern; tuple and array patterns are a Tuple and an ArrayLit

	// Expressions.

	KindLiteral  // Op is the kind of its token
	KindTemplate // the embedded expressions
	KindParen
	KindUnary  // Op is the operator
	KindBinary // Op is the operator; also combines types
	KindMember // Op is the separator; also a qualified type; Name is a Literal in EX Script's `pair.0`
	KindCall
	KindIndex
	KindInstantiate // Operand<Args>, as a type or before a call
	KindCast
	KindIs
	KindIn
	KindArrayLit
	KindTuple     // also a type
	KindStructLit // Items are FieldInits; Type may be absent
	KindFieldInit // Name is an Ident or a string Literal
	KindLambda    // Body is a Block or an expression
	KindNew       // new Type, new Value, or new(Target) Value
	KindLayout    // Op is KwSizeOf, KwAlignOf or KwOffsetOf
	KindZeroed
	KindDynValue
	KindMagic   // %name, as a value or a type; the name is its second token
	KindMacro   // its first token, after any annotations and visibility, is the #name; Op is the visibility
	KindForeign // a part of a macro's body, to which the macro gives a meaning

	// Types. A named type is an Ident, a Member or an Instantiate.

	KindPrimitiveType // Op is the keyword
	KindPointerType
	KindReferenceType
	KindArrayType
	KindSliceType // [Type]
	KindFuncType
	KindDynType
	KindMutType
	KindOptionalType
	KindResultType // Type!, with the type of the error as Else
	KindLifetime   // stands among TypeParams, Args and Bounds

	kindCount
)

// A shape names a kind and lists its parts. A kind with no parts is a leaf, or has any number of children.
type shape struct {
	name  string
	parts []Part
}

var shapes = [kindCount]shape{
	KindNone:          {"None", nil},
	KindBad:           {"Bad", nil},
	KindFile:          {"File", nil},
	KindList:          {"List", nil},
	KindIdent:         {"Ident", nil},
	KindAnnotation:    {"Annotation", []Part{PartArgs}},
	KindFuncDecl:      {"FuncDecl", []Part{PartAnnotations, PartName, PartTypeParams, PartReceiver, PartParams, PartResult, PartWhere, PartEffects, PartBody}},
	KindVarDecl:       {"VarDecl", []Part{PartAnnotations, PartName, PartType, PartValue}},
	KindStructDecl:    {"StructDecl", []Part{PartAnnotations, PartName, PartTypeParams, PartBases, PartBody}},
	KindUnionDecl:     {"UnionDecl", []Part{PartAnnotations, PartName, PartTypeParams, PartBases, PartBody}},
	KindVariantDecl:   {"VariantDecl", []Part{PartAnnotations, PartName, PartTypeParams, PartBases, PartBody}},
	KindInterfaceDecl: {"InterfaceDecl", []Part{PartAnnotations, PartName, PartTypeParams, PartBases, PartBody}},
	KindEnumDecl:      {"EnumDecl", []Part{PartAnnotations, PartName, PartTypeParams, PartBases, PartBody}},
	KindClassDecl:     {"ClassDecl", []Part{PartAnnotations, PartName, PartTypeParams, PartBases, PartBody}},
	KindSchemaDecl:    {"SchemaDecl", []Part{PartAnnotations, PartName, PartTypeParams, PartBases, PartBody}},
	KindCaseDecl:      {"CaseDecl", []Part{PartAnnotations, PartName, PartParams, PartValue}},
	KindImplDecl:      {"ImplDecl", []Part{PartAnnotations, PartTypeParams, PartType, PartTarget, PartWhere, PartBody}},
	KindTypeDecl:      {"TypeDecl", []Part{PartAnnotations, PartName, PartTypeParams, PartType}},
	KindAliasDecl:     {"AliasDecl", []Part{PartAnnotations, PartName, PartValue}},
	KindNamespaceDecl: {"NamespaceDecl", []Part{PartAnnotations, PartName, PartBody}},
	KindTestDecl:      {"TestDecl", []Part{PartAnnotations, PartValue, PartBody}},
	KindParam:         {"Param", []Part{PartName, PartType, PartValue}},
	KindTypeParam:     {"TypeParam", []Part{PartName, PartBounds, PartType}},
	KindConstraint:    {"Constraint", []Part{PartType, PartBounds}},
	KindBase:          {"Base", []Part{PartType}},
	KindImport:        {"Import", []Part{PartItems, PartValue, PartAlias, PartArgs, PartCondition}},
	KindImportItem:    {"ImportItem", []Part{PartValue, PartAlias}},
	KindUsing:         {"Using", []Part{PartValue}},
	KindExport:        {"Export", []Part{PartValue, PartAlias}},
	KindBlock:         {"Block", nil},
	KindIf:            {"If", []Part{PartCondition, PartThen, PartElse}},
	KindWhile:         {"While", []Part{PartCondition, PartBody}},
	KindDoWhile:       {"DoWhile", []Part{PartBody, PartCondition}},
	KindLoop:          {"Loop", []Part{PartBody}},
	KindFor:           {"For", []Part{PartInit, PartCondition, PartStep, PartBody}},
	KindForIn:         {"ForIn", []Part{PartPattern, PartIndex, PartValue, PartBody}},
	KindSwitch:        {"Switch", []Part{PartValue, PartItems}},
	KindCase:          {"Case", []Part{PartItems, PartCondition, PartBody}},
	KindMatch:         {"Match", []Part{PartPattern, PartValue, PartElse}},
	KindReturn:        {"Return", []Part{PartValue}},
	KindBreak:         {"Break", []Part{PartValue}},
	KindContinue:      {"Continue", nil},
	KindUnreachable:   {"Unreachable", nil},
	KindThrow:         {"Throw", []Part{PartValue}},
	KindTry:           {"Try", []Part{PartBody, PartPattern, PartElse}},
	KindDestruct:      {"Destruct", []Part{PartLength, PartValue}},
	KindProvide:       {"Provide", []Part{PartValue, PartName, PartBody}},
	KindUnsafe:        {"Unsafe", []Part{PartValue, PartBody}},
	KindComptime:      {"Comptime", []Part{PartBody}},
	KindAssign:        {"Assign", []Part{PartTarget, PartValue}},
	KindAsm:           {"Asm", nil},
	KindDefault:       {"Default", nil},
	KindCasePattern:   {"CasePattern", []Part{PartName, PartItems}},
	KindRest:          {"Rest", nil},
	KindLiteral:       {"Literal", nil},
	KindTemplate:      {"Template", nil},
	KindParen:         {"Paren", []Part{PartOperand}},
	KindUnary:         {"Unary", []Part{PartOperand}},
	KindBinary:        {"Binary", []Part{PartLeft, PartRight}},
	KindMember:        {"Member", []Part{PartOperand, PartName}},
	KindCall:          {"Call", []Part{PartOperand, PartArgs}},
	KindIndex:         {"Index", []Part{PartOperand, PartIndex}},
	KindInstantiate:   {"Instantiate", []Part{PartOperand, PartArgs}},
	KindCast:          {"Cast", []Part{PartOperand, PartType}},
	KindIs:            {"Is", []Part{PartOperand, PartType}},
	KindIn:            {"In", []Part{PartOperand, PartItems}},
	KindArrayLit:      {"ArrayLit", []Part{PartItems}},
	KindTuple:         {"Tuple", []Part{PartItems}},
	KindStructLit:     {"StructLit", []Part{PartType, PartItems}},
	KindFieldInit:     {"FieldInit", []Part{PartName, PartValue}},
	KindLambda:        {"Lambda", []Part{PartCaptures, PartParams, PartResult, PartBody}},
	KindNew:           {"New", []Part{PartTarget, PartType, PartValue}},
	KindLayout:        {"Layout", []Part{PartType, PartName}},
	KindZeroed:        {"Zeroed", []Part{PartType}},
	KindDynValue:      {"DynValue", []Part{PartType, PartValue}},
	KindMagic:         {"Magic", []Part{PartArgs, PartBody}},
	KindMacro:         {"Macro", nil},
	KindForeign:       {"Foreign", nil},
	KindPrimitiveType: {"PrimitiveType", nil},
	KindPointerType:   {"PointerType", []Part{PartType}},
	KindReferenceType: {"ReferenceType", []Part{PartType}},
	KindArrayType:     {"ArrayType", []Part{PartLength, PartType}},
	KindSliceType:     {"SliceType", []Part{PartType}},
	KindFuncType:      {"FuncType", []Part{PartParams, PartResult}},
	KindDynType:       {"DynType", []Part{PartBounds}},
	KindMutType:       {"MutType", []Part{PartType}},
	KindOptionalType:  {"OptionalType", []Part{PartType}},
	KindResultType:    {"ResultType", []Part{PartType, PartElse}},
	KindLifetime:      {"Lifetime", nil},
}

// String returns the kind's name.
func (k Kind) String() string { return shapes[k].name }

// Layout returns the parts of a node of this kind, in the order of its children.
func (k Kind) Layout() []Part { return shapes[k].parts }

// IsDeclaration reports whether k is one of the Decl kinds.
func (k Kind) IsDeclaration() bool { return KindFuncDecl <= k && k <= KindTestDecl }

// HoldsDeclarations reports whether a node of kind k can lie between the root and a namespace's or a file's own declarations.
func (k Kind) HoldsDeclarations() bool {
	return k == KindFile || k == KindNamespaceDecl || k == KindBlock || k == KindIf || k == KindUnsafe
}

// Flags are the modifiers of a node.
type Flags uint16

// The modifiers.
const (
	FlagConst    Flags = 1 << iota // const, not var
	FlagMutable                    // mut, and `var &x` in a ForIn
	FlagComptime                   // also every If that stands among declarations or members
	FlagUnsafe
	FlagAsync
	FlagVariadic  // on the last Param
	FlagImplicit  // a Param written self, &self or &name
	FlagReference // & before the name of a Param or a VarDecl
	FlagRaw       // &raw
	FlagNegated   // !is, !in, impl !Type
	FlagPostfix   // x++
	FlagBracketed // see KindCasePattern and KindDestruct
	FlagReversed  // on a ForIn
	FlagCapturing // a Lambda with a capture list, even an empty one
	FlagBroken    // a declaration that a syntax error cut short, so that parts may be missing
)
