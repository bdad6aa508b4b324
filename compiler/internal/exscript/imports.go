package exscript

import (
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/internal/assist"
	"ex/compiler/internal/exscript/std"
	"ex/compiler/source"
)

// OfferImports implements [assist.Importer].
func (*FrontEnd) OfferImports(file *source.File, offset uint32, _ string) (names []string, start uint32, isImport bool) {
	line := assist.LineBefore(file, offset)
	start = offset - uint32(len(line.Typed))
	head, isStandard := strings.CutSuffix(line.Before, "std.")
	words := line.Words
	if isStandard && !line.InString && len(words) > 0 {
		words = words[:len(words)-1]
	}
	head = strings.TrimSpace(head)
	isFrom := len(words) > 0 && words[len(words)-1] == "from" && (words[0] == "import" || words[0] == "export" || strings.HasPrefix(head, "}"))
	isImport = slices.Equal(words, []string{"import"}) && !strings.ContainsAny(head, "{*")
	if line.InComment || !isFrom && !isImport {
		return nil, 0, false
	}
	dir := filepath.Dir(file.Path)
	switch written := line.Folder + line.Typed; {
	case isStandard:
		return standardNames(""), start, true
	case !line.InString:
		return standardNames("std."), start, true
	case strings.HasPrefix(written, "pkg:") && line.Folder == "":
		return packagesFrom(dir, ""), start + uint32(len("pkg:")), true
	case strings.HasPrefix(written, "pkg:"):
		return packagesFrom(dir, strings.TrimPrefix(line.Folder, "pkg:")), start, true
	case line.Folder == "":
		return append(standardNames("std."), "./", "../", "pkg:"), start, true
	}
	folder := filepath.Join(dir, line.Folder)
	isSelf := func(name string) bool { return filepath.Join(folder, name+extension) == file.Path }
	return slices.DeleteFunc(namesIn(folder), isSelf), start, true
}

// standardNames returns the modules of the standard library that need an import.
func standardNames(prefix string) (names []string) {
	for _, name := range std.Names() {
		if name != std.Prelude {
			names = append(names, prefix+name)
		}
	}
	return names
}

// packagesFrom returns what lies at a path within the folders of packages, at dir and above it.
func packagesFrom(dir, path string) (names []string) {
	for ; ; dir = filepath.Dir(dir) {
		names = append(names, namesIn(filepath.Join(dir, PackagesFolder, path))...)
		if dir == filepath.Dir(dir) {
			return names
		}
	}
}
