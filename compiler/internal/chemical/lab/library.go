package lab

import (
	"cmp"
	"hash/fnv"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/syntax"
)

// The enumerators that the build API looks at.
const (
	fileModule         = 0
	directoryModule    = 4
	applicationPackage = 1
)

// enumerators returns the cases of an enum of the build API, in order.
func enumerators(enum string) []string {
	switch enum {
	case "ModuleType":
		return []string{"File", "CFile", "CPPFile", "ObjFile", "Directory"}
	case "PackageKind":
		return []string{"Library", "Application"}
	case "OutputMode":
		return []string{"Debug", "DebugQuick", "DebugComplete", "ReleaseFast", "ReleaseSmall", "ReleaseSafe"}
	case "ConflictResolutionStrategy":
		return []string{"Default", "PreferNewerVersion", "PreferOlderVersion", "RaiseError", "OverridePrevious", "KeepPrevious"}
	}
	return nil
}

// qualified returns a member of a name that no script declares.
func qualified(of external, name string, at syntax.Node) value {
	if index := slices.Index(enumerators(of.name), name); index >= 0 {
		return whole(int64(index))
	}
	return external{root: cmp.Or(of.root, of.name), qualifier: of.name, name: name, node: at}
}

// library calls a function of std, cstd, lab or intrinsics. It returns nil for one that it does not have.
func (c *call) library(name external) value {
	if name.qualifier == "Option" || name.qualifier == "Result" {
		return c.makeVariant(standardCase(c.name))
	}
	if name.qualifier == "string" && c.name == "make_with_char" {
		return c.appended(text(""), c.arg(0).value, c.node)
	}
	if !slices.Contains([]string{"", "std", "lab", "intrinsics", "compiler"}, name.root) {
		return nil
	}
	if name.qualifier == "string" && slices.Contains([]string{"make", "make_no_len"}, c.name) {
		c.name = "string"
	}
	if len(c.args) > 0 {
		if first, _ := c.follow(c.args[0].value, pointer{}, c.node); first == (contextHandle{}) {
			return c.safeFunction()
		}
	}
	file := c.frame.scope.script.file
	dir := file.Dir() + string(filepath.Separator)
	switch c.name {
	case "rel_path_to":
		return text(dir + c.textAt(0))
	case "curr_dir":
		return text(dir)
	case "get_my_path", "get_current_file_path":
		return text(file.Path)
	case "is_clang":
		return c.defined("clang", c.request.Config)
	case "is_tcc_based":
		return c.defined("tcc", c.request.Config)
	case "defined":
		return truth(false) // definitions are for a job's sources
	case "exit", "abort", "panic":
		c.fault(c.node, "the script stops here")
	}
	if u, tainted := c.unknownArgument(); tainted && isPure(c.name) {
		return u
	}
	if isHash(c.name) {
		// Despite its name, std's function is FNV-1a.
		hash := fnv.New64a()
		hash.Write([]byte(c.textAt(0)))
		return size(0).with(int64(hash.Sum64()))
	}
	switch c.name {
	case "strlen":
		return size(len(c.textAt(0)))
	case "strcmp":
		return whole(int64(strings.Compare(c.textAt(0), c.textAt(1))))
	}
	return c.construct()
}

// safeFunction implements lab::safe, whose functions take the context first and give a Result for a handle.
func (c *call) safeFunction() value {
	method := call{c.Evaluator, strings.TrimPrefix(c.name, "safe_"), c.args[1:], c.node}
	result := method.contextMethod()
	switch result.(type) {
	case moduleHandle, jobHandle:
		return standardCase("Ok", result)
	}
	if method.name == "add_path" {
		return standardCase("Ok", truth(true))
	}
	return result
}

func (c *call) unknownArgument() (value, bool) {
	for _, arg := range c.args {
		if p, isPointer := arg.value.(pointer); isPointer && uint(p.index) < uint(len(p.into.items)) {
			arg.value = p.into.items[p.index]
		}
		if _, isUnknown := arg.value.(unknown); isUnknown {
			return arg.value, true
		}
	}
	return nil, false
}

// construct makes a value of a type of std or lab, or returns nil.
func (c *call) construct() value {
	switch c.name {
	case "string", "string_view":
		if len(c.args) == 0 {
			return text("")
		} else if len(c.args) == 1 {
			return text(c.textAt(0))
		}
		return c.slice(text(c.textAt(0)), 0, c.integer(c.args[1]))
	case "vector":
		return new(list)
	case "span":
		if len(c.args) == 0 {
			return new(list)
		} else if len(c.args) == 1 {
			return c.list(c.args[0])
		}
		return c.span(c.args[0], c.args[1])
	case "ImportRepo", "ImportSymbol", "ModuleDependency", "DependencySymbolInfo":
		c.spend(recordSteps, c.node)
		return &record{fields: map[string]pointer{}}
	}
	return nil
}

// span returns the given number of items from where start points.
func (c *call) span(start, count argument) *list {
	length := c.integer(count)
	if length == 0 {
		return new(list)
	}
	first, isPointer := start.value.(pointer)
	if !isPointer {
		first = pointer{into: c.list(start)}
	} else if array, toArray := (*c.slot(first, start.node)).(*list); toArray {
		first = pointer{into: array}
	}
	rest := first.into.items[first.index:]
	if length < 0 || length > int64(len(rest)) {
		c.fault(count.node, "the length %d is more than the %d items that there are", length, len(rest))
	}
	part := &list{items: rest[:length:length]}
	if first.index == 0 {
		part.written = first.into.written
	}
	return part
}
