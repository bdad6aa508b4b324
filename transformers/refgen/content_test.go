package refgen_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"ex/compiler/extest"
)

const oneFile = "-- chemical.mod --\nmodule app\nsource \"a.ch\"\n-- a.ch --\n"

func TestEachPlatformsCopyHasItsSource(t *testing.T) {
	wantAll(t, siteOf(t, harbour(t)).markup(t, "harbour/index.html#horn"),
		`href="source.posix.signals.ch.html#L1">source (not windows)</a>`, `href="source.win.signals.ch.html#L3">source (windows)</a>`)
	wantAll(t, siteOf(t, harbour(t), "--format", "markdown")["harbour/index.md"],
		"Source (not windows): `posix/signals.ch:1` · Source (windows): `win/signals.ch:3`")
}

func TestCopiesForPlatformsAreOneUser(t *testing.T) {
	s := siteOf(t, oneFile+`public func beep() {}
if(def.windows) { public func ring() { beep() } func hum() { beep() } }
public func between() { beep() }
if(!def.windows) { public func ring() { beep() } func hum() { beep() } }
`)
	wantAll(t, s.text(t, "app/index.html#beep"), "Used by 3", "ring between and 1 private declaration")
}

func TestNamespacesHavePlatformLabels(t *testing.T) {
	for _, target := range []string{"linux-x86_64", "windows-x86_64"} {
		s := siteOf(t, oneFile+`if(def.windows) {
    public namespace registry { public namespace keys { public func open() {} } }
    public namespace files { public func lock() {} }
}
if(!def.windows) { public namespace files { public func link() {} } }
`, "--target", target)
		wantAll(t, s.text(t, "app/index.html"), "registry windows")
		wantAll(t, s.text(t, "app/namespace.registry.html"), "public namespace registry windows")
		wantNone(t, s.text(t, "app/index.html"), "files windows", "files not windows")
	}
}

func TestComponentsListForwardedProps(t *testing.T) {
	const archive = oneFile + `public struct HtmlPage {}
public #universal Knob(props) {
    const { size, ...rest } = props
    return <input style={{ width: size }} {...rest} min={props.low} max={props.high} step={props.step} />
}
public #universal Fader(props) { return <Knob low="1" {...props} step="5">{props.children}</Knob> }
#universal HIDDEN(props) { return <Fader {...props} /> }
public #universal Mixer(props) { return <HIDDEN {...props} /> }
public #universal Meter(props) { const copy = {...props}; return <p style={{...props}}>{f({...props})}</p> }
`
	s := siteOf(t, archive, "--source", "none")
	s.crawl(t)
	wantAll(t, s.text(t, "app/index.html#Fader"), "Props children", "on to Knob, which takes", " low high", "on to <input>")
	wantNone(t, s.text(t, "app/index.html#Fader"), "step")
	wantAll(t, s.text(t, "app/index.html#Mixer"), "a component that is not documented", "on to Fader, which takes children", "on to Knob")
	wantNone(t, s.text(t, "app/index.html#Meter"), "Passes")
	wantNone(t, s.everything(), "HIDDEN")
	wantAll(t, siteOf(t, archive, "--format", "markdown")["app/index.md"], "on to [`Knob`](#Knob), which takes", "[`high`](#Knob.high)")
}

func TestMarkdownGivesPathsThatExist(t *testing.T) {
	dir := extest.Unpack(t, harbour(t))
	output, _ := generate(t, dir, "--format", "markdown")
	places := regexp.MustCompile("`([^` ]+\\.ch):\\d+`(?: of (\\w+))?").FindAllStringSubmatch(readSite(t, output).everything(), -1)
	for _, place := range places {
		path := filepath.Join(dir, place[1])
		if library := place[2]; library != "" {
			path = filepath.Join(dir, "libs", library, place[1])
		}
		if _, err := os.Stat(path); err != nil {
			t.Error(err)
		}
	}
	if len(places) == 0 {
		t.Error("no path is given")
	}
}

const decoders = oneFile + `public interface Reader<T> {
    /// Reads one value.
    func read(&self) : T
    func skip(&self, count : int) {}
}
public struct Decoder<T> {}
impl Reader<int> for Decoder<int> { func read(&self) : int { return 1 } }
impl Reader<bool> for Decoder<bool> { func read(&self) : bool { return true } }
public interface Closer { func close(&self) }
public struct Pipe {}
impl Closer for Pipe { func close(&self) {} }
public func finish(pipe : &Pipe) {
    pipe.close()
}
`

func TestImplementersKeepTheirTypeArguments(t *testing.T) {
	wanted := []string{"Decoder<int> as Reader<int>", "Decoder<bool> as Reader<bool>"}
	s := siteOf(t, decoders)
	wantAll(t, s.text(t, "app/interface.Reader.html"), wanted...)
	wantAll(t, s.text(t, "app/interface.Reader.html#read"), "Implemented by Decoder<int>::read, Decoder<bool>::read")
	wantAll(t, siteOf(t, decoders, "--format", "markdown")["app/interface.Reader.md"], wanted...)
}

func TestInterfaceSeparatesRequiredFromProvided(t *testing.T) {
	order := regexp.MustCompile(`(?s)Required methods.*func read.*Provided methods.*func skip`)
	for _, text := range []string{
		siteOf(t, decoders).text(t, "app/interface.Reader.html"),
		siteOf(t, decoders, "--format", "markdown")["app/interface.Reader.md"],
	} {
		if !order.MatchString(text) {
			t.Errorf("the sections are not in:\n%s", text)
		}
	}
}

func TestInterfaceBorrowsItsImplementersCalls(t *testing.T) {
	wantAll(t, siteOf(t, decoders).text(t, "app/interface.Closer.html#close"), "pipe.close()")
	wantAll(t, siteOf(t, decoders, "--format", "markdown")["app/interface.Closer.md"], "pipe.close()")
}

func TestInheritedMembersHaveSignatures(t *testing.T) {
	wantAll(t, siteOf(t, harbour(t)).text(t, berthPage), "var bolts : int", "func tighten(&mut self)", "func passes(&self) : bool")
	wantAll(t, siteOf(t, harbour(t), "--format", "markdown")["harbour/struct.Berth-2.md"],
		"[`func tighten(&mut self)`](../rigging/struct.gear.Fitting.md#tighten)")
}

func TestAContractIsCalledOne(t *testing.T) {
	const archive = "-- main.xan --\nexport contract Named {\n    fun name() -> String\n}\n"
	s := siteOf(t, archive)
	wantAll(t, s.text(t, "main/contract.Named.html"), "contract Named", "Required methods")
	wantAll(t, s.text(t, "main/index.html"), "Contracts")
	wantNone(t, s["search-index.js"]+s.text(t, "main/index.html"), "interface", "Interface")
	wantAll(t, siteOf(t, archive, "--format", "markdown")["main/contract.Named.md"], "# contract Named")
}
