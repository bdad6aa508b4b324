// Package kw numbers the keywords that only the front ends tell apart. Those that
// transformers compare with a node's Op are the Kw constants of package syntax.
package kw

// First is the lowest kind here. Package syntax keeps its own below it.
const First = 128

// These are values of syntax.TokenKind. They are untyped because package syntax imports this one.
const (
	For = First + iota
	Switch
	Loop
	Return
	Break
	New
	Continue
	Provide
	Default
	Unsafe
	Unreachable
	Init
	Reversed
	Try
	Catch
	Throw
	If
	From
	Else
	While
	Do
	Raw
	Import
	Func
	Type
	Struct
	Union
	Variant
	Interface
	Impl
	Enum
	Alias
	Var
	Using
	Comptime
	Mut
	As
	Is
	Dyn
	Zeroed
	Asm
	Const
	Where
	Async
	Let
	Fun
	Contract
	Schema
	Class
	Test
	Match
	Raise
	With
	And
	Not
	Static
	Extern
	Override
	Extends
	Implements
	SizeOf
	AlignOf
	OffsetOf
	Destruct
	Delete
	Dealloc
	Namespace
	Super
	Await
	Or
	In

	// Chemical's primitive types: signed integers, unsigned ones in the same order, and the rest.

	I8
	I16
	I32
	I64
	Char
	Short
	Int
	Long
	LongLong
	BigInt
	Int128
	U8
	U16
	U32
	U64
	UChar
	UShort
	UInt
	ULong
	ULongLong
	UBigInt
	UInt128
	Bool
	Any
	Double
	LongDouble
	Float
	Float128
	Void
)

// Last is the highest kind.
const Last = Void

var spellings = [Last + 1]string{
	For: "for", Switch: "switch", Loop: "loop", Return: "return", Break: "break", New: "new", Continue: "continue",
	Provide: "provide", Default: "default", Unsafe: "unsafe", Unreachable: "unreachable", Init: "init",
	Reversed: "reversed", Try: "try", Catch: "catch", Throw: "throw", If: "if", From: "from", Else: "else",
	While: "while", Do: "do", Raw: "raw", Import: "import", Func: "func", Type: "type", Struct: "struct",
	Union: "union", Variant: "variant", Interface: "interface", Impl: "impl", Enum: "enum", Alias: "alias",
	Var: "var", Using: "using", Comptime: "comptime", Mut: "mut", As: "as", Is: "is", Dyn: "dyn", Zeroed: "zeroed",
	Asm: "asm", Const: "const", Where: "where", Async: "async", Let: "let", Fun: "fun", Contract: "contract",
	Schema: "schema", Class: "class", Test: "test", Match: "match", Raise: "raise", With: "with", And: "and",
	Not: "not", Static: "static", Extern: "extern", Override: "override", Extends: "extends",
	Implements: "implements", SizeOf: "sizeof", AlignOf: "alignof", OffsetOf: "offsetof", Destruct: "destruct",
	Delete: "delete", Dealloc: "dealloc", Namespace: "namespace", Super: "super", Await: "await", Or: "or", In: "in",

	I8: "i8", I16: "i16", I32: "i32", I64: "i64", Char: "char", Short: "short", Int: "int", Long: "long",
	LongLong: "longlong", BigInt: "bigint", Int128: "int128", U8: "u8", U16: "u16", U32: "u32", U64: "u64",
	UChar: "uchar", UShort: "ushort", UInt: "uint", ULong: "ulong", ULongLong: "ulonglong", UBigInt: "ubigint",
	UInt128: "uint128", Bool: "bool", Any: "any", Double: "double", LongDouble: "longdouble", Float: "float",
	Float128: "float128", Void: "void",
}

// Spelling returns how a keyword from [First] to [Last] is written.
func Spelling(kind uint8) string { return spellings[kind] }
