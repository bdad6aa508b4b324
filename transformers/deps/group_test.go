package deps

import (
	"fmt"
	"strings"
	"testing"

	"ex/compiler/extest"
)

const shop = `
-- chemical.mod --
application shop
source "src"
import bank
-- src/main.ch --
public func main() : int { var cart = Cart { total : 0 }; return cart.buy() + tax() }
func tax() : int { return 1 }
-- src/cart.ch --
struct Cart {
    var total : int
    func buy(&self) : int { return self.sum() + pay() }
    func sum(&self) : int { return tax() }
    func owner(&self) : *Account { return null }
}
-- libs/bank/chemical.mod --
module bank
source "bank.ch"
-- libs/bank/bank.ch --
public struct Account { var number : int }
public func pay() : int { return 0 }
`

func TestGroups(t *testing.T) {
	for words, want := range map[string]string{
		"--graph calls --group module":                       "shop bank\n",
		"--graph calls --group type":                         "shop:Cart bank\nshop:Cart shop\nshop shop:Cart\n",
		"--graph calls --group file --no-deps":               "shop:src/cart.ch shop:src/main.ch\nshop:src/main.ch shop:src/cart.ch\n",
		"--graph calls --group file --from main --depth 1":   "shop:src/main.ch shop:src/cart.ch\n",
		"--graph calls --group module --from pay --invert":   "bank shop\n",
		"--graph calls --group type --cycles":                "shop:Cart shop\nshop shop:Cart\n",
		"--graph calls --group type --from main --why pay":   "shop:Cart bank\nshop shop:Cart\n",
		"--graph calls --group module --from buy --why bank": "shop bank\n",
		"--graph types --group file":                         "shop:src/cart.ch bank:bank.ch\n",
	} {
		got := extest.Run(t, New(), shop, strings.Fields(words+" --format edges")...)
		if got.Err != nil || got.Diagnostics.HasErrors() || got.Stdout != want {
			t.Errorf("%s: got %v, %v and\n%s", words, got.Err, got.Diagnostics, got.Stdout)
		}
	}
	for _, words := range []string{"--group file", "--graph calls --group folder", "--graph calls --group file --unused"} {
		if extest.Run(t, New(), shop, strings.Fields(words)...).Err == nil {
			t.Errorf("%s is accepted", words)
		}
	}
}

// fan returns a program whose main calls some functions, each with a name of at least some length.
func fan(functions, length int) string {
	var declarations, calls strings.Builder
	for number := range functions {
		fmt.Fprintf(&declarations, "func f%0*d() {}\n", length, number)
		fmt.Fprintf(&calls, "f%0*d()\n", length, number)
	}
	return "-- chemical.mod --\nmodule app\nsource \"a.ch\"\n-- a.ch --\n" + declarations.String() + "func main() {\n" + calls.String() + "}\n"
}

func TestMermaidsLimits(t *testing.T) {
	for archive, fits := range map[string]bool{fan(500, 1): true, fan(501, 1): false, fan(300, 200): false} {
		got := extest.Run(t, New(), archive, "--graph", "calls", "--format", "mermaid")
		if fits != (got.Err == nil) || fits != (got.Stdout != "") {
			t.Errorf("%d bytes of source give %d bytes and %v", len(archive), len(got.Stdout), got.Err)
		}
		if folded := extest.Run(t, New(), archive, "--graph", "calls", "--format", "mermaid", "--group", "file"); folded.Err != nil {
			t.Error(folded.Err)
		}
	}
}

func TestAdviceNamesOnlyFlagsThatWereNotGiven(t *testing.T) {
	for _, format := range []string{"mermaid", "svg"} {
		for words, want := range map[string]string{
			"":                                "with --group or --from or --depth or --no-deps;",
			"--no-deps --from main":           "with --group or --depth;",
			"--no-deps --from main --depth 1": "with --group;",
		} {
			got := extest.Run(t, New(), fan(501, 1), strings.Fields("--graph calls --format "+format+" "+words)...)
			if got.Err == nil || !strings.Contains(got.Err.Error(), want) {
				t.Errorf("%s %s: got %v", format, words, got.Err)
			}
		}
	}
}
