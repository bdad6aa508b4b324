package codemod_test

import "testing"

func TestNamesThatTheCompilerLooksUp(t *testing.T) {
	const holder = `struct Holder {
    func make() {}
    func get_fn_ptr(&self) : *void { return null }
    func get_data_ptr(&self) : *void { return null }
}
`
	const capture = "type Job = %capture<() => void, Holder>"
	withCore := func(code string) string {
		return manifest + "import core\n-- src/main.ch --\nstruct Sink {}\nimpl core::stream::Stream for Sink {}\n" + code + `
-- libs/core/chemical.mod --
module core
source "a.ch"
-- libs/core/a.ch --
public namespace core { public namespace stream { public interface Stream {} } }
`
	}
	lost := []string{"E8202", "relies on the name"}
	runAll(t, []scenario{
		{name: "holder's constructor", words: rename("Holder::make=create"), refused: true, says: lost, archive: chemical(holder + capture)},
		{name: "holder's function", words: rename("get_fn_ptr=code"), refused: true, says: lost, archive: chemical(holder + capture)},
		{name: "inherited by a holder", words: rename("get_data_ptr=data"), refused: true, says: lost,
			archive: chemical(holder + "struct Big : Holder {}\nfunc f() { var job : *%capture<() => void, Big> = null }")},
		{name: "like a holder", words: rename("get_fn_ptr=code"),
			archive: chemical("struct Plugin { func «get_fn_ptr»code»(&self) : *void { return null } }")},
		{name: "writes to a stream", words: rename("Note::stream=show"), refused: true, says: []string{"E8212"},
			archive: withCore("struct Note { func stream(&self, out : &mut Sink) {} }")},
		{name: "writes to any stream", words: rename("Note::stream=show"), refused: true, says: []string{"E8212"},
			archive: chemical("struct Note { func <S> stream(&self, out : &mut S) {} }")},
		{name: "used by a string", words: rename("Note::stream=show"), refused: true, says: lost,
			archive: chemical("struct Note { func stream(&self, to : int) {} }\nfunc f(note : Note) { var _ = `${note}` }")},
		{name: "streams something else", words: rename("Radio::stream=play"),
			archive: withCore("struct Song {}\nstruct Radio { func «stream»play»(&self, song : &Song) {} }")},
	})
}
