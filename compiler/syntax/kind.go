package syntax

// A Kind says what a node is. Both languages share the kinds.
type Kind uint8

// The kinds of node. In parentheses are a kind's parts, in the order of its children; each is a method of [Node].
const (
	// Structure.

	KindNone       Kind = iota // an absent part
	KindBad                    // code that did not parse, with any nodes saved from it
	KindFile                   // declarations
	KindList                   // never empty: an empty list is absent
	KindIdent                  // every name that is declared or used, self and Self too
	KindAnnotation             // (Args) its first token is the @name

	// Declarations. Op is the visibility keyword in force, if any. The span starts at the first annotation.

	// KindFuncDecl: Receiver is the Param of an extension method.
	KindFuncDecl // (Annotations, Name, TypeParams, Receiver, Params, Result, Where, Effects, Body)
	// KindVarDecl: a global, local or field; `struct { } name` has a KindStructDecl as Type.
	KindVarDecl // (Annotations, Name, Type, Value)
	// KindStructDecl: also stands as a type; the Body of every declaration is a Block.
	KindStructDecl    // (Annotations, Name, TypeParams, Bases, Body)
	KindUnionDecl     // (Annotations, Name, TypeParams, Bases, Body) also stands as a type
	KindVariantDecl   // (Annotations, Name, TypeParams, Bases, Body)
	KindInterfaceDecl // (Annotations, Name, TypeParams, Bases, Body) also a contract
	KindEnumDecl      // (Annotations, Name, TypeParams, Bases, Body) Bases holds the underlying type
	KindClassDecl     // (Annotations, Name, TypeParams, Bases, Body)
	KindSchemaDecl    // (Annotations, Name, TypeParams, Bases, Body)
	KindCaseDecl      // (Annotations, Name, Params, Value) of an enum or a variant
	KindImplDecl      // (Annotations, TypeParams, Type, Target, Where, Body) impl Type for Target
	KindTypeDecl      // (Annotations, Name, TypeParams, Type) type Name = Type
	KindAliasDecl     // (Annotations, Name, Value)
	KindNamespaceDecl // (Annotations, Name, Body)
	KindTestDecl      // (Annotations, Value, Body) Value is the title
	KindParam         // (Name, Type, Value) also a capture, and the variable of a ForIn; Value is the default
	KindTypeParam     // (Name, Bounds, Type) Type is the default
	KindConstraint    // (Type, Bounds) one part of a where clause
	KindBase          // (Type) a base with a visibility keyword, which is Op; any other base is a bare type
	// KindImport: Value is a string or a path; Args are FieldInits such as version.
	KindImport     // (Items, Value, Alias, Args, Condition)
	KindImportItem // (Value, Alias)
	KindUsing      // (Value) Op is the keyword `namespace`, if that is written
	KindExport     // (Value, Alias)

	// Statements. An expression stands as a statement by itself.

	KindBlock // statements, members or declarations; it has no braces after `case:`
	// KindIf: also a value, a type, a member and a declaration; a branch is a Block or one node.
	KindIf      // (Condition, Then, Else)
	KindWhile   // (Condition, Body)
	KindDoWhile // (Body, Condition)
	KindLoop    // (Body) also a value
	KindFor     // (Init, Condition, Step, Body)
	KindForIn   // (Pattern, Index, Value, Body) Pattern and Index are Params
	KindSwitch  // (Value, Items) also match, and also a value; Items are Cases
	// KindCase: Items are patterns or values; in Chemical, `Some(x)` is a Call.
	KindCase   // (Items, Condition, Body)
	KindMatch  // (Pattern, Value, Else) var Pattern = Value else Else; also the Condition of an If
	KindReturn // (Value)
	KindBreak  // (Value)
	KindContinue
	KindUnreachable
	KindThrow    // (Value) also raise
	KindTry      // (Body, Pattern, Else) try Body catch Pattern Else
	KindDestruct // (Length, Value) Op is `destruct`, `delete` or `dealloc`; FlagBracketed marks `[]`
	KindProvide  // (Value, Name, Body) also with
	KindUnsafe   // (Value, Body) Value is the flag; Body is a Block or an expression
	KindComptime // (Body) a Block or an expression
	KindAssign   // (Target, Value) Op is Assign, or the operator of a compound assignment
	KindAsm      // the operand expressions

	// Patterns.

	KindDefault     // default, or _
	KindCasePattern // (Name, Items) Name(Items), or Name{Items} with FlagBracketed
	KindRest        // the .. of an array pattern; tuple and array patterns are a Tuple and an ArrayLit

	// Expressions.

	KindLiteral  // Op is the kind of its token
	KindTemplate // the embedded expressions
	KindParen    // (Operand)
	KindUnary    // (Operand) Op is the operator
	KindBinary   // (Left, Right) Op is the operator; also combines types
	// KindMember: Op is the separator; also a qualified type; Name is a Literal in EX Script's `pair.0`.
	KindMember      // (Operand, Name)
	KindCall        // (Operand, Args)
	KindIndex       // (Operand, Index)
	KindInstantiate // (Operand, Args) Operand<Args>, as a type or before a call
	KindCast        // (Operand, Type)
	KindIs          // (Operand, Type)
	KindIn          // (Operand, Items)
	KindArrayLit    // (Items)
	KindTuple       // (Items) also a type
	KindStructLit   // (Type, Items) Items are FieldInits; Type may be absent
	KindFieldInit   // (Name, Value) Name is an Ident or a string Literal
	KindLambda      // (Captures, Params, Result, Body) Body is a Block or an expression
	KindNew         // (Target, Type, Value) new Type, new Value, or new(Target) Value
	KindLayout      // (Type, Name) Op is `sizeof`, `alignof` or `offsetof`
	KindZeroed      // (Type)
	KindDynValue    // (Type, Value)
	KindMagic       // (Args, Body) %name, as a value or a type; the name is its second token
	KindMacro       // its first token, after any annotations and visibility, is the #name; Op is the visibility
	KindForeign     // a part of a macro's body, to which the macro gives a meaning

	// Types. A named type is an Ident, a Member or an Instantiate.

	KindPrimitiveType // Op is the keyword
	KindPointerType   // (Type)
	KindReferenceType // (Type)
	KindArrayType     // (Length, Type)
	KindSliceType     // (Type) [Type]
	KindFuncType      // (Params, Result)
	KindDynType       // (Bounds)
	KindMutType       // (Type)
	KindOptionalType  // (Type)
	KindResultType    // (Type, Else) Type!, with the type of the error as Else
	KindLifetime      // stands among TypeParams, Args and Bounds

	kindCount
)

// A shape names a kind and lists its parts. A kind with no parts is a leaf, or has any number of children.
type shape struct {
	name  string
	parts []part
}

var shapes = [kindCount]shape{
	KindNone:          {"None", nil},
	KindBad:           {"Bad", nil},
	KindFile:          {"File", nil},
	KindList:          {"List", nil},
	KindIdent:         {"Ident", nil},
	KindAnnotation:    {"Annotation", []part{partArgs}},
	KindFuncDecl:      {"FuncDecl", []part{partAnnotations, partName, partTypeParams, partReceiver, partParams, partResult, partWhere, partEffects, partBody}},
	KindVarDecl:       {"VarDecl", []part{partAnnotations, partName, partType, partValue}},
	KindStructDecl:    {"StructDecl", []part{partAnnotations, partName, partTypeParams, partBases, partBody}},
	KindUnionDecl:     {"UnionDecl", []part{partAnnotations, partName, partTypeParams, partBases, partBody}},
	KindVariantDecl:   {"VariantDecl", []part{partAnnotations, partName, partTypeParams, partBases, partBody}},
	KindInterfaceDecl: {"InterfaceDecl", []part{partAnnotations, partName, partTypeParams, partBases, partBody}},
	KindEnumDecl:      {"EnumDecl", []part{partAnnotations, partName, partTypeParams, partBases, partBody}},
	KindClassDecl:     {"ClassDecl", []part{partAnnotations, partName, partTypeParams, partBases, partBody}},
	KindSchemaDecl:    {"SchemaDecl", []part{partAnnotations, partName, partTypeParams, partBases, partBody}},
	KindCaseDecl:      {"CaseDecl", []part{partAnnotations, partName, partParams, partValue}},
	KindImplDecl:      {"ImplDecl", []part{partAnnotations, partTypeParams, partType, partTarget, partWhere, partBody}},
	KindTypeDecl:      {"TypeDecl", []part{partAnnotations, partName, partTypeParams, partType}},
	KindAliasDecl:     {"AliasDecl", []part{partAnnotations, partName, partValue}},
	KindNamespaceDecl: {"NamespaceDecl", []part{partAnnotations, partName, partBody}},
	KindTestDecl:      {"TestDecl", []part{partAnnotations, partValue, partBody}},
	KindParam:         {"Param", []part{partName, partType, partValue}},
	KindTypeParam:     {"TypeParam", []part{partName, partBounds, partType}},
	KindConstraint:    {"Constraint", []part{partType, partBounds}},
	KindBase:          {"Base", []part{partType}},
	KindImport:        {"Import", []part{partItems, partValue, partAlias, partArgs, partCondition}},
	KindImportItem:    {"ImportItem", []part{partValue, partAlias}},
	KindUsing:         {"Using", []part{partValue}},
	KindExport:        {"Export", []part{partValue, partAlias}},
	KindBlock:         {"Block", nil},
	KindIf:            {"If", []part{partCondition, partThen, partElse}},
	KindWhile:         {"While", []part{partCondition, partBody}},
	KindDoWhile:       {"DoWhile", []part{partBody, partCondition}},
	KindLoop:          {"Loop", []part{partBody}},
	KindFor:           {"For", []part{partInit, partCondition, partStep, partBody}},
	KindForIn:         {"ForIn", []part{partPattern, partIndex, partValue, partBody}},
	KindSwitch:        {"Switch", []part{partValue, partItems}},
	KindCase:          {"Case", []part{partItems, partCondition, partBody}},
	KindMatch:         {"Match", []part{partPattern, partValue, partElse}},
	KindReturn:        {"Return", []part{partValue}},
	KindBreak:         {"Break", []part{partValue}},
	KindContinue:      {"Continue", nil},
	KindUnreachable:   {"Unreachable", nil},
	KindThrow:         {"Throw", []part{partValue}},
	KindTry:           {"Try", []part{partBody, partPattern, partElse}},
	KindDestruct:      {"Destruct", []part{partLength, partValue}},
	KindProvide:       {"Provide", []part{partValue, partName, partBody}},
	KindUnsafe:        {"Unsafe", []part{partValue, partBody}},
	KindComptime:      {"Comptime", []part{partBody}},
	KindAssign:        {"Assign", []part{partTarget, partValue}},
	KindAsm:           {"Asm", nil},
	KindDefault:       {"Default", nil},
	KindCasePattern:   {"CasePattern", []part{partName, partItems}},
	KindRest:          {"Rest", nil},
	KindLiteral:       {"Literal", nil},
	KindTemplate:      {"Template", nil},
	KindParen:         {"Paren", []part{partOperand}},
	KindUnary:         {"Unary", []part{partOperand}},
	KindBinary:        {"Binary", []part{partLeft, partRight}},
	KindMember:        {"Member", []part{partOperand, partName}},
	KindCall:          {"Call", []part{partOperand, partArgs}},
	KindIndex:         {"Index", []part{partOperand, partIndex}},
	KindInstantiate:   {"Instantiate", []part{partOperand, partArgs}},
	KindCast:          {"Cast", []part{partOperand, partType}},
	KindIs:            {"Is", []part{partOperand, partType}},
	KindIn:            {"In", []part{partOperand, partItems}},
	KindArrayLit:      {"ArrayLit", []part{partItems}},
	KindTuple:         {"Tuple", []part{partItems}},
	KindStructLit:     {"StructLit", []part{partType, partItems}},
	KindFieldInit:     {"FieldInit", []part{partName, partValue}},
	KindLambda:        {"Lambda", []part{partCaptures, partParams, partResult, partBody}},
	KindNew:           {"New", []part{partTarget, partType, partValue}},
	KindLayout:        {"Layout", []part{partType, partName}},
	KindZeroed:        {"Zeroed", []part{partType}},
	KindDynValue:      {"DynValue", []part{partType, partValue}},
	KindMagic:         {"Magic", []part{partArgs, partBody}},
	KindMacro:         {"Macro", nil},
	KindForeign:       {"Foreign", nil},
	KindPrimitiveType: {"PrimitiveType", nil},
	KindPointerType:   {"PointerType", []part{partType}},
	KindReferenceType: {"ReferenceType", []part{partType}},
	KindArrayType:     {"ArrayType", []part{partLength, partType}},
	KindSliceType:     {"SliceType", []part{partType}},
	KindFuncType:      {"FuncType", []part{partParams, partResult}},
	KindDynType:       {"DynType", []part{partBounds}},
	KindMutType:       {"MutType", []part{partType}},
	KindOptionalType:  {"OptionalType", []part{partType}},
	KindResultType:    {"ResultType", []part{partType, partElse}},
	KindLifetime:      {"Lifetime", nil},
}

// String returns the kind's name.
func (k Kind) String() string { return shapes[k].name }

// Arity returns how many parts a node of this kind has, absent ones too.
// It is 0 for a leaf, and for a kind with any number of children.
func (k Kind) Arity() int { return len(shapes[k].parts) }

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
