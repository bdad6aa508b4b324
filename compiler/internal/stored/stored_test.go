package stored_test

import (
	"slices"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/internal/stored"
	"ex/compiler/model"
)

func TestASearchVisitsWhatSchemasShareOnce(t *testing.T) {
	ctx := extest.Load(t, `-- main.xan --
struct Address { zip: Int }
schema Buyer { home: Address }
schema Seller { shop: Address }
`, "main.xan")
	search := stored.NewSearch()
	var got []string
	for file := range ctx.Analyze().Files() {
		for _, symbol := range file.Symbols {
			if symbol.Name == "Buyer" || symbol.Name == "Seller" {
				got = append(got, namesOf(search.UnseenMembers(symbol.Type))...)
			}
		}
	}
	if want := []string{"home", "zip", "shop"}; !slices.Equal(got, want) {
		t.Errorf("the members are %q, want %q", got, want)
	}
}

func namesOf(symbols []*model.Symbol) (names []string) {
	for _, symbol := range symbols {
		names = append(names, symbol.Name)
	}
	return names
}
