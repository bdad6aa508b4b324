package loader

import (
	"cmp"
	"strings"
)

// compareVersions orders versions as the compiler does: by the first of their numbers that differs.
// Other text before that leaves them without an order. A missing version is the oldest.
//
//	v1.0 < v1.1-rc1
//	v1.1 = 1.1.0
//	v1.1 ? v1.1-rc1
func compareVersions(a, b string) (order int, ordered bool) {
	if a == b || a == "" || b == "" {
		return cmp.Compare(len(a), len(b)), true
	}
	a = strings.TrimPrefix(a, "v")
	b = strings.TrimPrefix(b, "v")
	for order == 0 && (a != "" || b != "") {
		numberA, restA := cutNumber(a)
		numberB, restB := cutNumber(b)
		if a != "" && restA == a || b != "" && restB == b {
			return 0, false
		}
		order = cmp.Or(cmp.Compare(len(numberA), len(numberB)), cmp.Compare(numberA, numberB))
		a = restA
		b = restB
	}
	return order, true
}

// cutNumber takes the digits and a dot from the start of a version. The number has no leading zeros.
func cutNumber(version string) (number, rest string) {
	rest = strings.TrimLeft(version, "0123456789")
	number = strings.TrimSuffix(version, rest)
	return strings.TrimLeft(number, "0"), strings.TrimPrefix(rest, ".")
}
