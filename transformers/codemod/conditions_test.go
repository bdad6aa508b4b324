package codemod_test

import (
	"fmt"
	"strings"
	"testing"
)

// crossed has two pairs of folders, so that what one means can depend on the choice in the other.
const crossed = manifest + `source "desk" if !windows
source "win" if windows
source "slow" if !release
source "fast" if release
`

// everyPlatform returns a program in which each of many platforms calls a function of its own.
func everyPlatform() string {
	var sources, files strings.Builder
	for _, system := range []string{"linux", "windows", "macos", "freebsd"} {
		for _, processor := range []string{"x86_64", "aarch64", "i386", "arm", "riscv", "s390x", "powerpc64"} {
			folder := system + "_" + processor
			name := "on_" + folder
			if folder == "freebsd_s390x" {
				name = "«" + name + "»rare»"
			}
			fmt.Fprintf(&sources, "source %q if %s and %s\n", folder, system, processor)
			fmt.Fprintf(&files, "-- src/%s.ch --\nfunc %s() {}\n-- %[1]s/start.ch --\nfunc start() { %[2]s() }\n", folder, name)
		}
	}
	return manifest + sources.String() + files.String()
}

// tangled returns a program with a function that asks about ten independent conditions.
func tangled() string {
	var branches strings.Builder
	for name := range strings.FieldsSeq("windows is64Bit release clang test cbi lsp client server js") {
		fmt.Fprintf(&branches, "comptime if(def.%s) { tick() }\n", name)
	}
	return chemical("func tick() {}\nfunc knot() {\n" + branches.String() + "}")
}

func TestCombinationsOfConditions(t *testing.T) {
	runAll(t, []scenario{
		{name: "a call that means two methods", words: rename("Pipe::close=shut"), archive: crossed + `-- src/main.ch --
-- desk/a.ch --
struct Pipe { func «close»shut»(&self) {} }
func channel() : Pipe { return Pipe {} }
-- win/a.ch --
struct Handle { func «close»shut»(&self) {} }
func channel() : Handle { return Handle {} }
-- fast/a.ch --
func leave() { var c = channel(); c.«close»shut»() }
-- slow/a.ch --
func leave() {}
`},
		{name: "one platform of many", words: rename("on_freebsd_s390x=rare"), archive: everyPlatform()},
		{name: "a name hidden in one combination", words: rename("inner::a=b"), refused: true,
			says: []string{"E8202", "for windows-", ", release"}, archive: crossed + `-- src/main.ch --
func b() {}
-- desk/a.ch --
-- win/a.ch --
namespace inner { public func a() {} }
-- fast/a.ch --
namespace inner { func use() { b() } }
-- slow/a.ch --
`},
		{name: "an error that spreads to a combination", words: rewrite("old()", "fresh()"), refused: true,
			says: []string{"E8201", "for windows-", ", release"}, archive: crossed + `-- src/main.ch --
func old() {}
-- desk/a.ch --
func fresh() {}
-- win/a.ch --
-- fast/a.ch --
func use() { old() }
-- slow/a.ch --
`},
		{name: "a match in only some configurations", words: rewrite("$X + 0", "$X", "--where", "X: int"),
			says: []string{"src/main.ch:1:27: W1502", "in some configurations"}, archive: crossed + `-- src/main.ch --
func f(n : int) { var a = width() + 0; var b = «n + 0»n» }
-- desk/a.ch --
func width() : int { return 1 }
-- win/a.ch --
func width() : long { return 1 }
-- fast/a.ch --
-- slow/a.ch --
`},
		{name: "too many combinations", words: rename("tick=tock"), refused: true, says: []string{"E8010"}, archive: tangled()},
		{name: "one of two that clash", words: rename("src/main.ch:2:6=g"), archive: chemical("func f() {}\nfunc «f»g»() {}")},
		{name: "impls that begin alike", words: rename("Door::open=swing"), archive: chemical(`interface Door { func «open»swing»(&self) }
interface File { func open(&self) }
struct Gate {}
struct Log {}
impl Door for Gate { func «open»swing»(&self) {} }
impl File for Log { func open(&self) {} }`)},
	})
}
