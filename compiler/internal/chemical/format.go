package chemical

import (
	"slices"
	"sort"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/chemical/manifest"
	"ex/compiler/internal/format"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/parsekit"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// Format implements [model.Language].
func (f *FrontEnd) Format(file *source.File) ([]source.Edit, diag.List) {
	style := format.Style{
		Hug: hug, VerbatimEnd: verbatimEnd,
		// `>>` is not among them, since the parser takes it apart again.
		Operators: []string{"++", "--", "==", "=>", "!=", "<=", "<<", ">=", "&&", "||", "::", "..", "...", "//", "/*"},
	}
	if IsManifest(file.Path) && !isBuildScript(file.Path) {
		style.Hug = hugInManifest
		style.VerbatimEnd = func(t format.Token) syntax.TokenID { return t.ID }
		return format.Edits(file, f.parseManifest, style)
	}
	return format.Edits(file, f.parseToFormat, style)
}

func (f *FrontEnd) parseToFormat(file *source.File) *syntax.Tree {
	return f.formatting.Parse(file, f.NewParser)
}

// hug has the spacing that most of Chemical's own libraries have.
func hug(t format.Token) format.Sides {
	if !t.Kind.IsPunctuation() {
		return format.Neither
	}
	owner := t.Owner.Kind()
	switch t.Kind {
	case syntax.LParen:
		if isLikeCall(t) {
			return format.Both
		}
	case syntax.LBracket:
		if owner == syntax.KindDestruct || owner == syntax.KindArrayType && !t.IsFirst() { // destruct[], and the old int[4]
			return format.Both
		}
	case syntax.RBracket:
		if owner == syntax.KindArrayType && !t.IsLast() { // [4]int
			return format.Both
		}
	case syntax.Less:
		if owner == syntax.KindFuncDecl { // func <T> first()
			return format.Right
		}
	case syntax.Star, syntax.Ampersand:
		return hugOfStarOrAmpersand(t)
	case syntax.Colon:
		return hugOfColon(t)
	case syntax.Pipe:
		return hugOfPipe(t)
	case syntax.Percent:
		if owner == syntax.KindMagic {
			return format.Right
		}
	case syntax.Bang:
		return format.Right
	case syntax.Ellipsis:
		return format.Left
	}
	return format.CommonHug(t)
}

// isLikeCall reports whether a `(` touches the word before it, as in `if(x)` and `sizeof(int)`.
func isLikeCall(t format.Token) bool {
	switch t.Owner.Kind() {
	case syntax.KindIf, syntax.KindWhile, syntax.KindDoWhile, syntax.KindFor, syntax.KindForIn, syntax.KindSwitch,
		syntax.KindAnnotation, syntax.KindLayout, syntax.KindZeroed, syntax.KindDynValue, syntax.KindMagic,
		syntax.KindUnsafe, syntax.KindComptime, syntax.KindBlock:
		return true
	case syntax.KindLambda:
		return !t.IsFirst() && t.Previous() != kw.Async // |count|(x) => …
	case syntax.KindFuncDecl:
		return t.Owner.Name().Last() == t.ID-1 // not the receiver of `func (s : &string) trim()`
	}
	return false
}

func hugOfStarOrAmpersand(t format.Token) format.Sides {
	switch t.Owner.Kind() {
	case syntax.KindPointerType, syntax.KindReferenceType:
		if !t.IsFirst() { // the old int*
			return format.Left
		}
		return format.Right
	case syntax.KindParam, syntax.KindVarDecl:
		if t.Previous() == kw.Var || t.Previous() == kw.Const { // for(var& item in list)
			return format.Left
		}
		return format.Right
	}
	return format.CommonHug(t)
}

func hugOfColon(t format.Token) format.Sides {
	switch t.Owner.Kind() {
	case syntax.KindZeroed: // zeroed:unsafe
		return format.Both
	case syntax.KindBlock: // private: and default:
		return format.Left
	}
	return format.Neither
}

func hugOfPipe(t format.Token) format.Sides {
	switch {
	case t.Owner.Kind() != syntax.KindLambda:
		return format.CommonHug(t)
	case t.IsFirst() || t.Previous() == kw.Async:
		return format.Right
	}
	return format.Left
}

// verbatimEnd keeps macros, templates, assembly, and the tokens between declarations that the compiler skips.
func verbatimEnd(t format.Token) syntax.TokenID {
	switch owner := t.Owner.Kind(); {
	case owner == syntax.KindFile && t.Kind != syntax.Semicolon:
		return endOfStrayTokens(t.Owner, t.ID)
	case t.Kind == syntax.MacroName, owner == syntax.KindTemplate, owner == syntax.KindAsm:
		return t.Owner.Last()
	}
	return t.ID
}

// endOfStrayTokens returns the token before the next declaration, or the file's last.
func endOfStrayTokens(file syntax.Node, first syntax.TokenID) syntax.TokenID {
	next := file.At(sort.Search(file.Len(), func(index int) bool { return file.At(index).First() > first }))
	if !next.Exists() {
		return file.Last() - 1
	}
	return next.First() - 1
}

// hugInManifest goes by tokens alone, since a manifest has no tree.
func hugInManifest(t format.Token) format.Sides {
	if t.Kind == syntax.Bang || t.Kind == syntax.Minus {
		return format.Right
	}
	return format.CommonHug(t)
}

// parseManifest returns a manifest's tokens under a bare root, with its syntax errors.
func (f *FrontEnd) parseManifest(file *source.File) *syntax.Tree {
	lex := lexer.New(f.names, nil)
	_, diagnostics := manifest.Parse(file, lex)
	// A condition of a later release can be laid out like any other.
	diagnostics = slices.DeleteFunc(diagnostics, func(d diag.Diagnostic) bool { return d.Code == manifest.UnknownCondition })
	lexed := lex.Lex(file)
	var builder parsekit.Builder
	builder.Start(0)
	builder.Add(syntax.Header{Kind: syntax.KindFile, Last: syntax.TokenID(len(lexed.Tokens) - 1)})
	return builder.Finish(file, lex.Keep(lexed.Tokens), lexed.Comments, diagnostics)
}
