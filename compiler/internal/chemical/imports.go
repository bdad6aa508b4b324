package chemical

import (
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/internal/assist"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/source"
)

// manifestKeywords start the statements of a manifest.
const manifestKeywords = "module application source import link include ship interface option index_with"

// OfferImports implements [assist.Importer]. In a manifest it offers for any place.
func (*FrontEnd) OfferImports(file *source.File, offset uint32, libs string) (names []string, start uint32, isImport bool) {
	if !IsManifest(file.Path) {
		return nil, 0, false
	}
	line := assist.LineBefore(file, offset)
	start = offset - uint32(len(line.Typed))
	isPath := line.Last() == "import" || line.Last() == "from"
	switch {
	case line.InString && isPath && strings.HasPrefix(line.Folder, "@"):
		library, rest, _ := strings.Cut(line.Folder[1:], "/")
		return assist.NamesIn(filepath.Join(librariesFolder(libs), library, rest), ".lab"), start, true
	case line.InString && isPath && strings.HasPrefix(line.Typed, "@"):
		return libraryNames(libs), start + 1, true
	case line.InString && isPath:
		return assist.NamesIn(filepath.Join(filepath.Dir(file.Path), line.Folder), ".lab", ".mod"), start, true
	case isBuildScript(file.Path):
		return nil, 0, false
	case line.InString && line.Last() == "source":
		return assist.NamesIn(filepath.Join(filepath.Dir(file.Path), line.Folder), extension), start, true
	case line.InString, line.InComment:
		return nil, start, true
	case isPath:
		return libraryNames(libs), start, true
	case len(line.Words) == 0:
		return strings.Fields(manifestKeywords), start, true
	case slices.Contains(line.Words, "if"):
		return module.ConditionNames(), start, true
	}
	return nil, start, true
}

func librariesFolder(given string) string {
	folder, _ := loading.FindLibraries(given)
	return folder
}

func libraryNames(given string) []string { return assist.NamesIn(librariesFolder(given)) }
