package prose

import "testing"

func TestSummaryHasNoMarks(t *testing.T) {
	for markdown, want := range map[string]string{
		"An *empty* one, __never__ _null_ or ~~void~~": "An empty one, never null or void",
		"***Stop.*** Then go.":                         "Stop.",
		"**A [`big` _one_](x)** and ![a map](m.png)":   "A big one and a map",
		"See [the guide][g] or <https://a.example>":    "See the guide or https://a.example",
		"``a `b` *c*`` and \\[d\\] &amp; &lt;e&gt;":    "a `b` *c* and [d] & <e>",
		"> Quoted\n> twice":                            "Quoted twice",
		"A [Map<K, V>] of them":                        "A Map<K, V> of them",
		"- First\n- second":                            "First",
		"Steps:\n1. open\n2. close":                    "Steps:",
	} {
		if got := Summary(markdown); got != want {
			t.Errorf("%q gives %q, want %q", markdown, got, want)
		}
	}
}

func TestSummaryKeepsWhatOnlyLooksLikeMarks(t *testing.T) {
	for _, text := range []string{
		"Takes *mut T and *const U", "2*n*m", "snake_case_name and _x_y", "__errno() or __error()", "a ** b", "*", ">=", "~5 to ~6",
		"vector<T> &copy &self; a[i][j]", `a \n or \0`, "one ` tick",
	} {
		if got := Summary(text); got != text {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
