package codemod_test

import "testing"

func TestRenamesOfImportAliases(t *testing.T) {
	target := func(imports, code string) string {
		return manifest + imports + "\n-- src/main.ch --\n" + code + "\n" + library + "public func left() {}\npublic struct Right {}\n"
	}
	whole := target("import lib as «l»pair» // as l", "func f(r : «l»pair»::Right) { «l»pair».left() }\nfunc g(l : int) : int { return l }")
	refused := func(name, rule, imports, code string, says ...string) scenario {
		return scenario{name: name, words: rename(rule), archive: target(imports, code), says: says, refused: true}
	}
	runAll(t, []scenario{
		{name: "module", words: rename("l=pair"), archive: whole},
		{name: "with its importer", words: rename("app:l=pair"), archive: whole},
		{name: "at a use", words: rename("src/main.ch:1:12=pair"), archive: whole},
		{name: "in the manifest", words: rename("chemical.mod:3:15=pair"), archive: whole},
		{name: "beside a member of that name", words: rename("l=pair"), archive: target("import lib as «l»pair»", "struct S { var l : «l»pair»::Right }")},
		{name: "item", words: rename("west=port"), archive: target("import { left as «west»port», Right } from lib", "func f() { «west»port»() }")},
		{name: "platforms", words: rename("l=pair", "--target", "linux-x86_64"),
			archive: target("import lib as «l»pair» if windows\nimport lib as «l»pair» if linux", "comptime if(def.windows) { func f() { «l»pair»::left() } }")},
		{name: "another module's stays", words: rename("app:l=pair"), archive: target("import lib as «l»pair»\nimport \"./b\"", "func f() { «l»pair»::left() }") +
			"-- b/chemical.mod --\nmodule b\nsource \"b.ch\"\nimport lib as l\n-- b/b.ch --\nfunc g() { l::left() }\n"},
		{name: "ambiguous", words: rename("l=pair"), refused: true, says: []string{"app:l", "b:l"},
			archive: target("import lib as l\nimport \"./b\"", "") + "-- b/chemical.mod --\nmodule b\nimport lib as l\n"},
		refused("keyword", "l=while", "import lib as l", "", "chemical.mod:3:15: E8210"),
		refused("declaration", "l=f", "import lib as l", "func f() {}", "chemical.mod:3:15: E8211", "main.ch:1:6"),
		refused("other import", "l=Right", "import lib as l\nimport { Right } from lib", "", "E8211", "chemical.mod:4:1"),
		refused("captured", "west=g", "import { left as west } from lib", "func f(g : () => void) { west() }", "E8202"),
		refused("captures", "l=left", "import lib\nimport lib as l", "func f() { left() }", "E8202"),
	})
}
