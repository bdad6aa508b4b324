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
