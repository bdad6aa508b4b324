package check

import (
	"strings"
	"sync"

	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// builtins are the names that the compiler declares, by their qualified spelling. Nothing changes them.
var builtins = sync.OnceValue(func() map[string]*model.Symbol {
	all := map[string]*model.Symbol{}
	add := func(prefix string, kind model.SymbolKind, t *model.Type, names string) {
		if kind == model.Function {
			t = repr.NewType(repr.Type{Kind: model.FunctionType, Elem: t, Args: []*model.Type{anyType}, Variadic: true})
		}
		for name := range strings.FieldsSeq(names) {
			all[prefix+name] = newBuiltin(name, kind, t)
			all[prefix+name].Parent = all[strings.TrimSuffix(prefix, "::")]
		}
	}
	const in, llvm = "intrinsics::", "intrinsics::llvm::"
	add("", model.Namespace, nil, "intrinsics def")
	add("", model.Function, boolType, "defined")
	add("", model.TypeAlias, nil, "str")
	add(in, model.Namespace, nil, "llvm mem")
	add(in, model.Function, boolType, `supports is_tcc_based is_clang is_interpretation is_runtime is_comptime
		satisfies is value_satisfies is_same_type emit`)
	add(in, model.Function, stringType, `to_string type_to_string version get_target get_loc_file_path get_build_dir
		get_compiler_path get_current_file_path get_module_scope get_module_name get_module_dir get_backend_name get_libs_dir`)
	add(in, model.Function, voidType, "print println expr_print expr_println error forget")
	add(in, model.Function, sizeType, "size get_caller_line_no sizeof_lambda_captured alignof_lambda_captured")
	add(in, model.Function, primitives[kw.UInt], `get_raw_location get_raw_loc_of get_line_no get_char_no
		get_caller_char_no get_call_loc`)
	rawPointer := repr.NewType(repr.Type{Kind: model.PointerType, Elem: voidType, Mutable: true})
	add(in, model.Function, rawPointer, "return_struct get_lambda_fn_ptr get_lambda_cap_ptr get_lambda_cap_destructor")
	add(in, model.Function, primitives[kw.I32], "expr_str_block_value")
	add(in, model.Function, nil, "vector decode_location get_child_fn get_single_marked_decl_ptr get_tests get_universal_tests raw multiple")
	add(in+"mem::", model.Function, nullType, "copy")
	add(llvm, model.Function, voidType, "atomic_fence atomic_signal_fence atomic_store")
	add(llvm, model.Function, boolType, "atomic_cmp_exch_weak atomic_cmp_exch_strong")
	add(llvm, model.Function, nil, "atomic_load atomic_op")
	return all
})

func newBuiltin(name string, kind model.SymbolKind, t *model.Type) *model.Symbol {
	symbol := &model.Symbol{Name: name, Kind: kind, Type: t, Traits: model.Builtin, Visibility: model.Public}
	(&entity{progress: finished}).attach(symbol, nil)
	return symbol
}

func builtinNamed(name string) *model.Symbol { return builtins()[name] }

// builtinChild returns a member of intrinsics, or a flag of def.
func builtinChild(owner *model.Symbol, name string) *model.Symbol {
	if owner.File != nil {
		return nil
	}
	if owner == builtinNamed("def") {
		return flags()[name]
	}
	return builtinNamed(strings.Join(append(owner.Path(), name), "::"))
}

// flags are the symbols of def.NAME, by name. Nothing changes them.
var flags = sync.OnceValue(func() map[string]*model.Symbol {
	all := map[string]*model.Symbol{}
	for _, name := range append(module.ConditionNames(), "isLinux", "isUnix", "riscv32", "riscv64", "hard_float") {
		all[name] = newBuiltin(name, model.Constant, boolType)
		all[name].Parent = builtinNamed("def")
	}
	return all
})

// builtinCall checks a call of an intrinsic, which takes any arguments.
func (c *checker) builtinCall(n syntax.Node, symbol *model.Symbol, typeArgs syntax.Node) *model.Type {
	types := c.typeList(typeArgs)
	c.exprList(n.Args())
	if name := n.Args().At(0); symbol.Name == "get_child_fn" && len(types) == 1 && name.Op() == syntax.String {
		method, _ := c.member(types[0], c.fieldWord(name))
		c.imply(name, method, model.Read)
	}
	if len(types) == 1 {
		c.implyFilledFields(n, symbol.Name, types[0])
	}
	if symbol.Kind != model.Function {
		c.errorf(NotCallable, n.Operand(), "`%s` is not a function", symbol.Name)
		return nil
	}
	return symbol.Type.Result()
}
