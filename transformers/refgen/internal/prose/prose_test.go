package prose

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"

	"ex/compiler/extest"
)

func newRenderer(t testing.TB) *Renderer {
	return NewRenderer(extest.Load(t, "-- chemical.mod --\nmodule demo\n").Language())
}

func setting() Setting {
	return Setting{TopHeading: 4, Symbol: func(label string) (string, bool) { return "#known", strings.Trim(label, "`") == "Known" }}
}

var cases = map[string]string{
	"a vector<T> of snake_case\n\ntwo":     "<p>a vector&lt;T&gt; of snake_case</p>\n<p>two</p>",
	"*a* `b` map<std::string>":             "<p><em>a</em> <code>b</code> map&lt;std::string&gt;</p>",
	"<div onclick=x>\n*a*":                 "<p>&lt;div onclick=x&gt;\n<em>a</em></p>",
	"[Known], [`Known`], a[Known], [Not]":  `<p><a href="#known"><code>Known</code></a>, <a href="#known"><code>Known</code></a>, a[Known], [Not]</p>`,
	"[a](JavaScript:x) [b](&#106;s:x)":     "<p>a b</p>",
	"[a][r] <javascript:x>\n\n[r]: data:x": "<p>a &lt;javascript:x&gt;</p>",
	"[![a](https://a.b/c)](https://d.e)":   `<p><a href="https://d.e">a</a></p>`,
	"https://a.example/b_c":                `<p><a href="https://a.example/b_c">https://a.example/b_c</a></p>`,
	"__FILE__ a*b*c x-*, y-* __a b__":      "<p>__FILE__ a*b*c x-*, y-* <strong>a b</strong></p>",
	">":                                    "<p><code>&gt;</code></p>",
	"## One\n### Two":                      "<h4>One</h4>\n<h5>Two</h5>",
	"```\nreturn \"<\"\n```":               `<pre class="chroma"><code><span class="k">return</span> <span class="s">&#34;&lt;&#34;</span>` + "\n</code></pre>",
	"```sh\nif <a>":                        `<pre class="chroma"><code>if &lt;a&gt;` + "\n</code></pre>",
	"- [x] a\n- [ ] b":                     "<ul>\n<li><input checked=\"\" disabled=\"\" type=\"checkbox\"> a</li>\n<li><input disabled=\"\" type=\"checkbox\"> b</li>\n</ul>",
	"|a|\n|-|\n|b|\n|c|":                   "<table>\n<thead>\n<tr>\n<th>a</th>\n</tr>\n</thead>\n<tbody>\n<tr>\n<td>b</td>\n</tr>\n<tr>\n<td>c</td>\n</tr>\n</tbody>\n</table>",
	"a\x1bb\x00":                           "<p>a\uFFFDb\uFFFD</p>",
	"caf\xe9":                              "<p>caf\uFFFD</p>",
	"1. a\n   - b\n\n> c":                  "<ol>\n<li>a\n<ul>\n<li>b</li>\n</ul>\n</li>\n</ol>\n<blockquote>\n<p>c</p>\n</blockquote>",
}

func TestHTML(t *testing.T) {
	r := newRenderer(t)
	for markdown, want := range cases {
		for _, text := range []string{markdown, r.Markdown(markdown, setting())} {
			// The second round has its links written out, and they lead nowhere within the comment.
			if text != markdown && strings.Contains(text, "#known") {
				continue
			}
			if got := strings.TrimSpace(r.HTML(text, setting()).String()); got != want {
				t.Errorf("%q\ngot  %s\nwant %s", text, got, want)
			}
		}
	}
}

func TestPastTheLimitsTextStandsAsItIs(t *testing.T) {
	for _, text := range []string{strings.Repeat("[a](", 50_000), strings.Repeat("> ", 50_000), strings.Repeat("*a ", 50_000)} {
		if got := newRenderer(t).HTML(text, setting()); !strings.HasPrefix(got.String(), "<pre>") {
			t.Errorf("%.20s is parsed", text)
		}
	}
}

func TestSummary(t *testing.T) {
	for markdown, want := range map[string]string{
		"One, e.g. this\nline. Two.":                      "One, e.g. this line.",
		"# T\n\n[![a](b)](c)\n\n**A** `b. c` [De] [e](f)": "A b. c De e",
		"In [0, 1] of a[i]\n- x":                          "In [0, 1] of a[i]",
		"```\ncode\n```\nText":                            "Text",
		strings.Repeat("abcd ", 40) + "never to the end.": strings.Repeat("abcd ", 30) + "abcd…",
	} {
		if got := Summary(markdown); got != want {
			t.Errorf("%q gives %q, want %q", markdown, got, want)
		}
	}
}

var (
	anyTag  = regexp.MustCompile(`<[^>]*>?`)
	safeTag = regexp.MustCompile(`^</?(p|em|strong|del|code|pre|span|[ou]l|li|blockquote|h[1-6r]|br|table|thead|tbody|t[rhd]|input|a)` +
		`( (class|start|style|align|type|checked|disabled)="[\w :+-]*"| href="(?i:https?://|ftp://|mailto:|#known)[^"]*")*>$`)
)

func TestEarlierTextsLeaveNoTrace(t *testing.T) {
	texts := []string{"[r]: https://a.example", "[r] [a][r]", "-\n\n", "- a\n-\n\n  b", "- a\n\n  b", "```\nopen", "[open *a", "b* c]", "a\n==", "|a|\n|-|\n|`\\|`|"}
	used := newRenderer(t)
	for _, text := range texts {
		want := NewRenderer(used.language).HTML(text, setting())
		for _, earlier := range texts {
			used.HTML(earlier, setting())
			if got := used.HTML(text, setting()); got != want {
				t.Errorf("%q after %q gives %q, want %q", text, earlier, got, want)
			}
		}
	}
}

// FuzzRender checks that earlier texts leave no trace in a renderer, and that neither our HTML,
// nor what a permissive reader makes of our Markdown, has an unsafe tag.
func FuzzRender(f *testing.F) {
	for markdown := range cases {
		f.Add(markdown)
	}
	f.Add("| a | b |\n|---|---|\n| `x\\|<i>` | ~~y~~ |")
	f.Add("A `b` & c[0] *d | e_f\ng: 1.\n\nh")
	r := newRenderer(f)
	reader := parser.New(parser.WithExtensions(extension.NewGFMParser()))
	permissive := html.New(html.WithExtensions(extension.NewGFMHTMLRenderer()), html.WithUnsafe())
	f.Fuzz(func(t *testing.T, markdown string) {
		Summary(markdown)
		html := r.HTML(markdown, setting()).String()
		if fresh := NewRenderer(r.language).HTML(markdown, setting()).String(); html != fresh {
			t.Fatalf("a used renderer gives %q, and a new one %q", html, fresh)
		}
		rendered := bytes.NewBufferString(html)
		written := r.Markdown(markdown, setting())
		if err := permissive.RenderStringSource(rendered, written, reader.ParseStringSource(written)); err != nil {
			t.Fatal(err)
		}
		for _, tag := range anyTag.FindAll(rendered.Bytes(), -1) {
			if !safeTag.Match(tag) {
				t.Fatalf("%s in %s\nMarkdown: %q", tag, rendered, written)
			}
		}
	})
}
