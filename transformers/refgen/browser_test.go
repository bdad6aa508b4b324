package refgen_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"ex/compiler/extest"
)

// A tab is a page in a headless browser.
type tab struct {
	*testing.T
	ctx context.Context
}

func openBrowser(t *testing.T) context.Context {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		program, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(2*time.Minute))
		if os.Geteuid() == 0 {
			options = append(options, chromedp.NoSandbox)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
		t.Cleanup(cancel)
		ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
		t.Cleanup(cancel)
		ctx, cancel = chromedp.NewContext(ctx)
		t.Cleanup(cancel)
		return ctx
	}
	t.Skip("the browser tests need Chromium on PATH")
	return nil
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) value(script string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

func (b tab) want(script, want string) {
	b.Helper()
	if got := b.value(script); got != want {
		b.Errorf("%s is %q, want %q", script, got, want)
	}
}

// await waits until a script gives true. A page that is being loaded gives an error, which counts as not yet.
func (b tab) await(script string) {
	b.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if done, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+script+")")); err == nil && done {
			return
		}
	}
	b.Fatalf("%s never holds at %s", script, b.value("location.href"))
}

// open loads a page anew, in a window of some width.
func (b tab) open(width int64, url string) {
	b.Helper()
	b.do(chromedp.EmulateViewport(width, 844), chromedp.Navigate("about:blank"), chromedp.Navigate(url))
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// first returns a script for the first element that a selector matches.
func first(selector string) string { return "document.querySelector(" + strconv.Quote(selector) + ")" }

// top returns a script for how far below the top of the window an element is, to the nearest few pixels.
func top(selector string) string {
	return "Math.round(" + first(selector) + ".getBoundingClientRect().top / 5)"
}

// scrollTo brings an element to the same height in the window each time, and returns its [top].
func (b tab) scrollTo(selector string) string {
	b.Helper()
	b.value("scrollBy(0, " + first(selector) + ".getBoundingClientRect().top - 100)")
	return b.value(top(selector))
}

// typed returns a script that types a query into the open search, and gives the first result's name.
func typed(query string) string {
	return "(search.value = " + strconv.Quote(query) + ", search.oninput(), " + first("#result-0 code") + "?.textContent)"
}

const (
	desktop = 1280
	phone   = 390
)

func fileURL(dir string) string {
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/"
}

// TestInBrowser has every test that needs a browser, since starting one takes longer than most of them.
func TestInBrowser(t *testing.T) {
	ctx := openBrowser(t)
	harbourSite, _ := generate(t, extest.Unpack(t, harbour(t)))
	depotSite, _ := generate(t, extest.Unpack(t, depot()))
	for _, test := range []struct {
		name, site string
		run        func(b tab, site string)
	}{
		{"search from disk and under a path", harbourSite, searchFromAnywhere},
		{"theme", harbourSite, theme},
		{"narrow pages", harbourSite, narrowPages},
		{"queries", depotSite, queries},
		{"search has a URL", depotSite, searchURL},
		{"search on a phone", depotSite, searchOnPhone},
		{"Enter while the index loads", depotSite, earlyEnter},
		{"menu", depotSite, menu},
		{"skip link", depotSite, skipLink},
		{"index", depotSite, pageIndex},
		{"place", depotSite, keepsPlace},
		{"moved entry", depotSite, movedEntry},
		{"graph", depotSite, graph},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(tab{t, ctx}, test.site) })
	}
	t.Run("preview", func(t *testing.T) { previewRecovers(tab{t, ctx}) })
	t.Run("preview of Markdown", func(t *testing.T) { previewReloadsMarkdown(tab{t, ctx}) })
}

func searchFromAnywhere(b tab, site string) {
	server := httptest.NewServer(http.StripPrefix("/under/", http.FileServer(http.Dir(site))))
	defer server.Close()
	for _, root := range []string{fileURL(site), server.URL + "/under/"} {
		b.open(desktop, root+"harbour/index.html")
		b.want(first("script[src$='search-index.js']"), "null")
		b.do(chromedp.KeyEvent("/"), chromedp.KeyEvent("r"))
		b.await(first("#result-0"))
		for query, want := range map[string]string{
			"Berth": "Berth", "berth": "berth", "gear::Rope": "gear::Rope", "berth.moor": "Berth::moor",
			"rigging::tighten": "gear::Fitting::tighten", "relaese": "Berth::release", "Brth.moor": "Berth::moor",
			"inspectable.inspect": "gear::Inspectable::inspect", "港": "港", "zzzz": "undefined",
		} {
			b.want(typed(query), want)
		}
		b.value(typed("Tide::"))
		b.do(chromedp.KeyEvent(kb.ArrowDown), chromedp.KeyEvent(kb.Enter))
		b.await(first("#High:target"))
		b.want("location.href", root+"harbour/enum.Tide.html#High")
	}
}

func theme(b tab, site string) {
	const background = "getComputedStyle(document.body).backgroundColor"
	b.open(desktop, fileURL(site)+"index.html")
	before := b.value(background)
	b.click(".theme")
	after := b.value(background)
	if before == after {
		b.Errorf("the background stays %s", before)
	}
	b.open(desktop, fileURL(site)+berthPage)
	b.want(background, after)
}

func narrowPages(b tab, site string) {
	for _, page := range []string{"index.html", "harbour/index.html", "harbour/source.src.berth.ch.html", berthPage} {
		b.open(360, fileURL(site)+page)
		b.want("document.documentElement.scrollWidth <= 360", "true")
	}
}

func queries(b tab, site string) {
	b.open(desktop, fileURL(site)+"index.html?search=a")
	b.await(first("#result-0"))
	for query, want := range map[string]string{
		"stack<int>":              "store::stack",
		"&store::stack<pair<a,":   "store::stack",
		"stack.push(x)":           "store::stack::push",
		"stack<int>->push(f(x));": "store::stack::push",
		"stack push":              "store::stack::push",
		"load file":               "store::load_whole_file",
		"push slice":              "store::stack::push_slice",
		"stack push slice":        "store::stack::push_slice",
		"crc_32":                  "store::Crc32",
		"sorted map":              "store::sorted_map",
		"sortedMap":               "store::sorted_map",
		"on top":                  "store::stack::push",
		"(":                       "undefined",
	} {
		b.want(typed(query), want)
	}
	b.value(typed("push"))
	b.want(first("#result-0 samp")+".textContent", "(&mut self, value : T) : bool")
	b.want(first("#result-0 p")+".textContent", "Puts one value on top.")
	b.value(typed("AttachConsole"))
	b.want(first("#result-0 .platform")+".textContent", "windows")
}

func searchURL(b tab, site string) {
	page := fileURL(site) + "depot/index.html"
	b.open(desktop, page+"?search=sorted+map")
	b.await(first("#result-0 code") + `?.textContent === "store::sorted_map"`)
	b.value(typed("stack<T>"))
	b.want("location.search", "?search=stack%3CT%3E")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.await(`location.href.endsWith("` + stackPage + `") && document.readyState === "complete"`)
	b.value("setTimeout(() => history.back(), 100)") // a page that leaves at once may not answer
	b.await(first("dialog[open] #result-0 code") + `?.textContent === "store::stack"`)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.await(`location.href === "` + page + `"`)
}

func searchOnPhone(b tab, site string) {
	b.open(phone, fileURL(site)+"index.html?search=reserve")
	b.await(first("#result-1"))
	b.want(`[...document.querySelectorAll("#search-results b")].every((name) => {
		const end = [...name.getClientRects()].at(-1);
		return document.elementFromPoint(end.right - 2, end.top + 5) === name;
	})`, "true")
	const chosen = `document.activeElement.id + " " + document.querySelector("[aria-selected=true]").id`
	b.do(chromedp.KeyEvent(kb.Tab))
	b.want(chosen, "search result-1")
	b.do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift)))
	b.want(chosen, "search result-0")
	b.click("dialog .close")
	b.want(first("dialog")+".open", "false")
}

func earlyEnter(b tab, site string) {
	released := make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/search-index.js" {
			<-released
		}
		http.FileServer(http.Dir(site)).ServeHTTP(w, r)
	}))
	defer server.Close()
	defer release()
	b.open(phone, server.URL)
	b.click(".find")
	b.do(chromedp.KeyEvent("stack"), chromedp.KeyEvent(kb.Enter))
	b.want(first("dialog footer")+".textContent", "Loading the index…")
	release()
	b.await(`location.pathname === "/` + stackPage + `"`)
}

func menu(b tab, site string) {
	b.open(phone, fileURL(site)+"index.html")
	shows := first(".side [aria-current]") + ".checkVisibility()"
	b.want(shows, "false")
	b.scrollTo(".cards li")
	b.want(`document.elementFromPoint(360, 120).localName`, "a")
	b.value(`addEventListener("click", ({ target }) => window.tappedLink = !!target.closest("a"))`)
	b.click(".menu")
	b.want(shows, "true")
	b.do(chromedp.MouseClickXY(360, 120))
	b.want("tappedLink", "false")
	b.want(shows, "false")
	b.click(".menu")
	b.click(".side a[title=depot]")
	b.await(`location.href.endsWith("depot/index.html")`)
}

func skipLink(b tab, site string) {
	b.open(phone, fileURL(site)+stackPage)
	b.do(chromedp.KeyEvent(kb.Tab))
	b.want("document.activeElement.textContent", "Skip to the content")
	b.want("document.activeElement.getBoundingClientRect().top >= 0", "true")
	b.do(chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.Tab))
	b.want(`!!document.activeElement.closest("main")`, "true")
}

func pageIndex(b tab, site string) {
	b.open(phone, fileURL(site)+"depot/index.html")
	b.want(first(".index a[href='struct.store.stack.html']")+".getBoundingClientRect().bottom < innerHeight / 2", "true")
	b.want("document.documentElement.scrollWidth <= innerWidth", "true")

	b.open(phone, fileURL(site)+longPage)
	b.want(first(".index")+".offsetHeight < innerHeight / 2", "true")
	b.click(".index summary")
	b.want(first(".index .names a[href='#metric149']")+".checkVisibility()", "true")
	b.want(first(".index .names span:has(.platform)")+".textContent", "AttachConsole windows")
}

func keepsPlace(b tab, site string) {
	b.open(desktop, fileURL(site)+longPage+"#metric100")
	b.click("#metric100 > details > summary")
	place := b.scrollTo("#metric103")
	isBack := first("#metric100 > details") + "?.open && " + top("#metric103") + " === " + place
	b.click("#metric103 .src")
	b.await(first(".source") + ` && document.readyState === "complete"`)
	b.value("setTimeout(() => history.back(), 100)") // a page that leaves at once may not answer
	b.await(isBack)
	b.do(chromedp.Reload())
	b.await(isBack)
}

func movedEntry(b tab, site string) {
	_ = chromedp.Do(b.ctx, chromedp.Navigate(fileURL(site)+"depot/index.html#metric007")) // the page may leave before it has loaded
	b.await(first("#metric007:target"))
}

func graph(b tab, site string) {
	svg := first(".graph")
	textSize := "(" + svg + `.getAttribute("font-size") * ` + svg + ".getScreenCTM().a)"
	frame := first(".picture > div")
	for _, width := range []int64{desktop, phone} {
		b.open(width, fileURL(site)+"index.html#section-graph")
		b.want(frame+".scrollWidth > "+frame+".clientWidth", "true")
		b.want(textSize+" >= 11", "true")
		b.click(".zoom-in")
		b.want(textSize+" >= 13", "true")
		b.click(".full-view")
		b.want(frame+".offsetWidth > innerWidth - 40 && "+frame+".offsetHeight > innerHeight * 0.8", "true")
		b.click(".fit")
		b.want(frame+".scrollWidth <= "+frame+".clientWidth", "true")
		b.do(chromedp.KeyEvent(kb.Escape))
		b.want(first(".picture.full"), "null")
	}
}
