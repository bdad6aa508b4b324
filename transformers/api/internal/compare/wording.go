package compare

// This file puts types, rights and duties into words for people.

import (
	"fmt"
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/transformers/api/internal/listing"
)

// readable returns a type of an entry without its modules, and with the names of its type parameters if those are known.
func readable(e *listing.Entry, text string) string {
	return listing.Replace(text, func(word string) string {
		if name := typeParamName(e.Symbol, word); name != "" {
			return name
		}
		return listing.Path(word)
	})
}

func typeParamName(symbol *model.Symbol, word string) string {
	digits := strings.TrimLeft(word, "$")
	position, err := strconv.Atoi(digits)
	if digits == word || err != nil {
		return ""
	}
	isOfFunction := strings.HasPrefix(word, "$$")
	for ; symbol != nil; symbol = symbol.Parent {
		if params := symbol.TypeParams(); symbol.Kind.IsCallable() == isOfFunction && position < len(params) {
			return params[position].Name
		}
	}
	return ""
}

func readableParams(e *listing.Entry) string {
	var params []string
	for _, param := range e.Params {
		text := readable(e, param.Type)
		if param.Name != "" {
			text = param.Name + ": " + text
		}
		params = append(params, text)
	}
	return "(" + strings.Join(params, ", ") + ")"
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// describeRight completes "it can …".
func describeRight(right string) string {
	word := strings.TrimRight(right, "0123456789")
	position, _ := strconv.Atoi(right[len(word):])
	switch word {
	case listing.CanWiden:
		return fmt.Sprintf("be used where type argument %d is a wider type", position+1)
	case listing.CanNarrow:
		return fmt.Sprintf("be used where type argument %d is a narrower type", position+1)
	case listing.CanDetach:
		return "be called on its type, as a method that has no `self` can"
	case "assign":
		return "be assigned"
	case "await":
		return "be awaited"
	case "copy":
		return "be copied, as a value with no destructor can"
	case "default":
		return "be made from no arguments"
	case "dyn":
		return "be used with `dyn`"
	case "evaluate":
		return "be used at compile time"
	case "implicit":
		return "convert values implicitly"
	case listing.CanLiteral:
		return "be written as a literal"
	case "retained":
		return "be called by a public `comptime` function"
	case "zeroed":
		return "be zeroed"
	}
	return "be used as `" + right + "` allows"
}

// describeDuty completes "now …".
func describeDuty(duty string) string {
	switch duty {
	case "await":
		return "a call has to be awaited"
	case "constants":
		return "its arguments have to be known at compile time"
	case listing.MustCover:
		return "code that tells the cases apart has to cover it"
	case listing.MustGive:
		return "each literal has to give it, as it has no default"
	case listing.MustImplement:
		return "each implementer has to declare it"
	case "mutable":
		return "its receiver has to be mutable"
	case "once":
		return "a program can implement it only once"
	case "outlive":
		return "its result borrows from the receiver, which cannot be a temporary"
	case "unsafe":
		return "a call has to be in unsafe code"
	}
	return "clients are bound by `" + duty + "`"
}
