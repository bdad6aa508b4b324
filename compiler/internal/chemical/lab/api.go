package lab

// This file says what each function of the libraries does to the module graph, for those that are not run.
// A function that a script declares is never looked up here.

// isOutput reports whether a function only prints.
func isOutput(name string) bool {
	switch name {
	case "printf", "fprintf", "puts", "putchar", "fflush", "print", "println":
		return true
	}
	return false
}

// addsToLink reports whether a method of the build context adds a library or an object to the link.
func addsToLink(name string) bool {
	return name == "link_system_lib" || name == "add_lib_search_path" || name == "add_object"
}

// isIgnored reports whether a function or a method only matters to generating code, linking, launching or logging.
func isIgnored(name string) bool {
	switch name {
	case "put_job_before", "ship_file", "add_include_dir", "add_compiler_interface", "add_compiler_interfaces",
		"include_header", "include_headers", "include_file", "declare_alias", "on_finished",
		"build_job_dir_path", "job_dir_path", "build_mod_file_path", "build_llvm_ir_path", "build_asm_path",
		"build_bitcode_path", "llvm_ir_path", "asm_path", "bitcode_path",
		"setBitcodePath", "setObjectPath", "setLlvmIrPath", "setAsmPath", "setAbsPath":
		return true
	}
	return isOutput(name) || addsToLink(name) || runsTool(name)
}

// runsTool reports whether a method of the build context starts another program.
func runsTool(name string) bool {
	switch name {
	case "invoke_dlltool", "invoke_ranlib", "invoke_lib", "invoke_ar", "launch_executable", "link_objects":
		return true
	}
	return false
}

// createsAnnotation reports whether a method of the AnnotationController declares an annotation.
func createsAnnotation(name string) bool {
	switch name {
	case "createSingleMarkerAnnotation", "createMarkerAnnotation", "createCollectorAnnotation", "createMarkerAndCollectorAnnotation":
		return true
	}
	return false
}

// isGetter reports whether a method of a Module or a LabJob gives one of its properties.
func isGetter(name string) bool {
	switch name {
	case "getType", "getName", "getScopeName", "getOptions", "getBitcodePath", "getObjectPath", "getLlvmIrPath", "getAsmPath",
		"getAbsPath", "getBuildDir", "getStatus", "getTargetTriple", "getMode", "getTarget":
		return true
	}
	return false
}

// isHash reports whether a function of std gives the 64-bit hash of a string.
func isHash(name string) bool {
	return name == "fnv1_hash" || name == "fnv1_hash_view" || name == "comptime_fnv1_hash"
}

// isPure reports whether the result of a function depends on nothing but its arguments.
func isPure(name string) bool {
	switch name {
	case "strlen", "strcmp", "string", "string_view", "span":
		return true
	}
	return isHash(name)
}

// onlyReads reports whether a function or a method changes nothing.
func onlyReads(name string) bool {
	switch name {
	case "has_arg", "get_arg", "get_cached", "getAnnotationController", "build_path": // of the build context
		return true
	case "to_view", "data", "c_str", "size", "empty", "equals", "get", "get_ptr", "get_ref": // of strings and lists
		return true
	case "rel_path_to", "get_my_path", "getenv": // of lab and cstd
		return true
	case "get_backend_name", "get_build_dir", "get_compiler_path", "get_libs_dir", "get_target", // of intrinsics
		"get_module_dir", "get_module_name", "get_module_scope", "get_current_file_path", "get_loc_file_path",
		"get_raw_location", "get_raw_loc_of", "get_call_loc", "get_line_no", "get_char_no", "get_caller_line_no", "get_caller_char_no":
		return true
	}
	return isGetter(name) || isPure(name)
}
