package settings

import (
	"fmt"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/internal/explain"
)

// IsCode reports whether a word is a built-in code, or one from E9001 or W9001 up, which are users' own.
func IsCode(word string) bool {
	isShaped := len(word) >= len("W9001") && (word[0] == 'E' || word[0] == 'W') && strings.Trim(word[1:], "0123456789") == ""
	if !isShaped || word[1] == '9' {
		return isShaped
	}
	_, isBuiltIn := explain.Find(word)
	return isBuiltIn
}

// CheckCode returns an error with a suggestion unless a word is a code.
func CheckCode(word string) error {
	if IsCode(word) {
		return nil
	}
	code, isRule := codeOfRule(word)
	if isRule {
		return fmt.Errorf("`%s` is the name of a rule; write its code, %s", word, code)
	}
	closest, found := diag.Closest(word, slices.Values(explain.Codes()))
	if found {
		return fmt.Errorf("there is no code `%s`; did you mean `%s`?", word, closest)
	}
	return fmt.Errorf("there is no code `%.40s`; `ex explain` lists them", word)
}

// codeOfRule returns the code of the lint with a name, which that code's page gives.
func codeOfRule(name string) (code string, isRule bool) {
	for _, code := range explain.Codes() {
		page, _ := explain.Find(code)
		if strings.Contains(page.Details, "This is the rule `"+name+"`") {
			return code, true
		}
	}
	return "", false
}

// CanSilence reports whether a project may hide a code or lower it. It may not where the code says that
// the run has not done what was asked, since a clean result would then mean nothing.
func CanSilence(code diag.Code) bool {
	const (
		manifests = "E23"
		loading   = "E80"
		refusals  = "E82"
		minimums  = "E86"
		leftAlone = "W15"
		// These two say that fmt has left a file as it is.
		unsafeLayout = "E8702"
		unwritable   = "E8703"
	)
	return !slices.ContainsFunc([]string{manifests, loading, refusals, minimums, leftAlone, unsafeLayout, unwritable}, func(prefix string) bool {
		return strings.HasPrefix(string(code), prefix)
	})
}
