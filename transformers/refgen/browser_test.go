package refgen_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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

func TestInBrowser(t *testing.T) {
	ctx := openBrowser(t)
	output, _ := generate(t, extest.Unpack(t, harbour(t)))
	server := httptest.NewServer(http.StripPrefix("/under/", http.FileServer(http.Dir(output))))
	defer server.Close()
	fromDisk := "file:///" + strings.TrimPrefix(filepath.ToSlash(output), "/") + "/"

	for name, root := range map[string]string{"search from disk": fromDisk, "search under a path": server.URL + "/under/"} {
		t.Run(name, func(t *testing.T) {
			b := tab{t, ctx}
			b.do(chromedp.EmulateViewport(1400, 900), chromedp.Navigate(root+"harbour/index.html"))
			b.want(`document.querySelector("script[src$='search-index.js']")`, "null")
			b.do(chromedp.KeyEvent("/"), chromedp.KeyEvent("r"), chromedp.WaitVisible(chromedp.CSS("#result-0")))
			for query, want := range map[string]string{
				"Berth": "Berth", "berth": "berth", "gear::Rope": "gear::Rope", "berth.moor": "Berth::moor", "rigging::tighten": "gear::Fitting::tighten",
				"relaese": "Berth::release", "Brth.moor": "Berth::moor", "inspectable.inspect": "gear::Inspectable::inspect", "港": "港", "zzzz": "undefined",
			} {
				b.want(`(search.value = "`+query+`", search.oninput(), document.querySelector("#result-0 code")?.textContent)`, want)
			}
			b.value(`(search.value = "Tide::", search.oninput())`)
			b.do(chromedp.KeyEvent(kb.ArrowDown), chromedp.KeyEvent(kb.Enter), chromedp.WaitVisible(chromedp.CSS("#High:target")))
			b.want("location.href", root+"harbour/enum.Tide.html#High")
		})
	}
	t.Run("theme", func(t *testing.T) {
		b := tab{t, ctx}
		const background = "getComputedStyle(document.body).backgroundColor"
		b.do(chromedp.Navigate(fromDisk + "index.html"))
		before := b.value(background)
		b.do(chromedp.Click(chromedp.CSS(".theme")))
		after := b.value(background)
		if before == after {
			t.Errorf("the background stays %s", before)
		}
		b.do(chromedp.Navigate(fromDisk + berthPage))
		b.want(background, after)
	})
	t.Run("phone", func(t *testing.T) {
		b := tab{t, ctx}
		b.do(chromedp.EmulateViewport(360, 740))
		for _, page := range []string{"index.html", "harbour/index.html", "harbour/source.src.berth.ch.html", berthPage} {
			b.do(chromedp.Navigate(fromDisk + page))
			b.want("document.documentElement.scrollWidth <= 360", "true")
		}
		const sidebarShows = `document.querySelector(".side [aria-current]").checkVisibility()`
		b.want(sidebarShows, "false")
		b.do(chromedp.Click(chromedp.CSS(".menu")))
		b.want(sidebarShows, "true")
	})
}
