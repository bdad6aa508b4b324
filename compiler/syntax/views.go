package syntax

import "iter"

// A View is a node that is known to be of a certain sort. It has all the methods of [Node],
// and gives its lists as iterators over views.
type View interface {
	~struct{ Node }
	shows(Kind) bool
}

// As returns a node as the view V, if it is of that sort.
func As[V View](n Node) (view V, ok bool) {
	if !n.Exists() || !view.shows(n.Kind()) {
		return view, false
	}
	return V{n}, true
}

// All yields each node of the sort V in and under n, outer ones first, in the order of their parts.
func All[V View](n Node) iter.Seq[V] {
	return func(yield func(V) bool) {
		wanted := true
		n.Walk(func(node Node) bool {
			if view, ok := As[V](node); ok && wanted {
				wanted = yield(view)
			}
			return wanted
		})
	}
}

// childrenAs yields the elements of a list or a block that are of the sort V.
func childrenAs[V View](list Node) iter.Seq[V] {
	return func(yield func(V) bool) {
		for child := range list.Children() {
			if view, ok := As[V](child); ok && !yield(view) {
				return
			}
		}
	}
}

// A FuncDecl declares a function or a method. It has a Name, and may have a Receiver, a Result and a Body.
type FuncDecl struct{ Node }

func (FuncDecl) shows(k Kind) bool { return k == KindFuncDecl }

// Params yields the parameters, a written self among them.
func (f FuncDecl) Params() iter.Seq[Param] { return childrenAs[Param](f.Node.Params()) }

// TypeParams yields the type parameters.
func (f FuncDecl) TypeParams() iter.Seq[TypeParam] { return childrenAs[TypeParam](f.Node.TypeParams()) }

// Statements yields the statements of the body.
func (f FuncDecl) Statements() iter.Seq[Node] { return f.Body().Children() }

// A Lambda is a function that is written as a value. Its Body is a block or an expression.
type Lambda struct{ Node }

func (Lambda) shows(k Kind) bool { return k == KindLambda }

// Params yields the parameters.
func (l Lambda) Params() iter.Seq[Param] { return childrenAs[Param](l.Node.Params()) }

// Captures yields what the lambda names as captured.
func (l Lambda) Captures() iter.Seq[Param] { return childrenAs[Param](l.Node.Captures()) }

// A Param is a parameter, a capture or a loop's variable. It may have a Name, a Type and a default Value.
type Param struct{ Node }

func (Param) shows(k Kind) bool { return k == KindParam }

// IsImplicit reports whether callers pass no argument for it, as for self.
func (p Param) IsImplicit() bool { return p.Has(FlagImplicit) }

// A TypeParam is a type parameter. It has a Name, and may have a default Type.
type TypeParam struct{ Node }

func (TypeParam) shows(k Kind) bool { return k == KindTypeParam }

// Bounds yields the types that an argument has to satisfy.
func (t TypeParam) Bounds() iter.Seq[Node] { return t.Node.Bounds().Children() }

// A TypeDecl declares a type that has a Body: a struct, union, variant, interface, enum, class or schema.
// Its iterators leave out the members under a condition, which [All] finds.
type TypeDecl struct{ Node }

func (TypeDecl) shows(k Kind) bool { return KindStructDecl <= k && k <= KindSchemaDecl }

// TypeParams yields the type parameters.
func (t TypeDecl) TypeParams() iter.Seq[TypeParam] { return childrenAs[TypeParam](t.Node.TypeParams()) }

// Fields yields the fields.
func (t TypeDecl) Fields() iter.Seq[VarDecl] { return childrenAs[VarDecl](t.Body()) }

// Methods yields the functions that are declared in the body.
func (t TypeDecl) Methods() iter.Seq[FuncDecl] { return childrenAs[FuncDecl](t.Body()) }

// Cases yields the cases of an enum or a variant.
func (t TypeDecl) Cases() iter.Seq[CaseDecl] { return childrenAs[CaseDecl](t.Body()) }

// A CaseDecl is a case of an enum or a variant. It has a Name, and may have a Value.
type CaseDecl struct{ Node }

func (CaseDecl) shows(k Kind) bool { return k == KindCaseDecl }

// Params yields what the case carries.
func (c CaseDecl) Params() iter.Seq[Param] { return childrenAs[Param](c.Node.Params()) }

// An ImplDecl implements the interface Type for the type Target.
type ImplDecl struct{ Node }

func (ImplDecl) shows(k Kind) bool { return k == KindImplDecl }

// Methods yields the functions that are declared in the body.
func (i ImplDecl) Methods() iter.Seq[FuncDecl] { return childrenAs[FuncDecl](i.Body()) }

// A VarDecl declares a global, a local or a field. It has a Name, and may have a Type and a Value.
type VarDecl struct{ Node }

func (VarDecl) shows(k Kind) bool { return k == KindVarDecl }

// IsConst reports whether it is declared as a constant.
func (v VarDecl) IsConst() bool { return v.Has(FlagConst) }

// A Call applies a function, a method or a constructor to arguments.
type Call struct{ Node }

func (Call) shows(k Kind) bool { return k == KindCall }

// Callee returns what is called, without any parentheses around it.
func (c Call) Callee() Node { return c.Operand().Unparen() }

// Args yields the arguments.
func (c Call) Args() iter.Seq[Node] { return c.Node.Args().Children() }

// A StructLit is a value that is written field by field. It may have a Type.
type StructLit struct{ Node }

func (StructLit) shows(k Kind) bool { return k == KindStructLit }

// Fields yields each field's name and value.
func (s StructLit) Fields() iter.Seq2[Node, Node] {
	return func(yield func(name, value Node) bool) {
		for field := range s.Items().Children() {
			if !yield(field.Name(), field.Value()) {
				return
			}
		}
	}
}
