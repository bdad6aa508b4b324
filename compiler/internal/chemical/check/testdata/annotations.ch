// Annotations, and the traits that they give a declaration.
@inlined func misspelled() {} // ERROR E3110
@make struct Misplaced {} // ERROR E1127

@deprecated func /*+Deprecated*/old() {}
func /*+*/ordinary() {}
func /*+EntryPoint Linked*/main() {}
@test func /*+EntryPoint*/checksSomething() {}

// A name that the linker sees is Linked, and Mangled if the names of its owners are part of it.
@extern func /*+External Linked*/beep()
@no_mangle func /*+EntryPoint Linked*/onLoad() {}
func /*+Linked Mangled*/definedElsewhere();
@extern var /*+External Linked Mangled*/lastError : int
namespace nested { func /*+*/main() {} }
