package check

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler/model"
)

// A space is the forms that the values of a type have.
type space struct {
	// count is their number, or -1 if there is no end to them.
	count int
	parts func(form) []*model.Type
	write func(index int, parts []string) string
}

// absent returns the patterns of some forms that no row has.
func (s space) absent(groups map[form][]row) []string {
	if s.count < 0 {
		return []string{"_"}
	}
	var texts []string
	for index := 1; index <= s.count && len(texts) <= maxListed; index++ {
		if f := (form{index: index}); groups[f] == nil {
			texts = append(texts, s.write(index, slices.Repeat([]string{"_"}, len(s.parts(f)))))
		}
	}
	return texts
}

// rebuild turns the first columns of a witness back into the one value that they are the parts of.
func (s space) rebuild(f form, width int, w witness) witness {
	parts := make([]string, width)
	for index := range parts {
		parts[index] = w.top
		w = w.rest
	}
	return w.with(s.write(f.index, parts))
}

func (p *prover) spaceOf(t *model.Type, rows []row) space {
	s := p.formsOf(p.underlying(t), rows)
	// A column that no row looks into need not be spelled out, unless it is the whole value.
	if s.count != 0 && p.work > 1 && !slices.ContainsFunc(rows, func(r row) bool { return !r.cells.top.isWildcard() }) {
		s.count = -1
	}
	parts := s.parts
	s.parts = func(f form) []*model.Type {
		if f.index == 0 || parts == nil {
			return nil
		}
		return parts(f)
	}
	return s
}

func (p *prover) formsOf(t *model.Type, rows []row) space {
	members := p.alternatives(t)
	if len(members) == 1 {
		t = members[0]
	}
	switch {
	case t == p.never:
		return space{}
	case len(members) > 1:
		return space{len(members), func(f form) []*model.Type { return members[f.index-1 : f.index] }, func(index int, parts []string) string {
			return p.writeAlternative(members, index-1, parts[0])
		}}
	case t == p.boolean:
		return space{2, nil, func(index int, _ []string) string { return [...]string{1: "true", 2: "false"}[index] }}
	case t == p.none || isLiteral(t):
		return space{1, nil, func(int, []string) string { return cmp.Or(literalText(t), "none") }}
	case t == p.void || t.Kind() == model.TupleType:
		return space{1, func(form) []*model.Type { return t.Args() }, func(_ int, parts []string) string { return applied("", parts) }}
	case t.Kind() == model.ResultType:
		payloads := []*model.Type{t.Elem(), t.Failure()}
		return space{2, func(f form) []*model.Type { return payloads[f.index-1 : f.index] }, func(index int, parts []string) string {
			return applied([...]string{1: "Ok", 2: "Err"}[index], parts)
		}}
	case isEnum(t):
		return p.enumSpace(t)
	case is(t, p.list):
		return listSpace(t.Args()[0], rows)
	case p.isMadeOfFields(t):
		return p.fieldSpace(t)
	}
	return space{count: -1}
}

func applied(name string, parts []string) string { return name + "(" + strings.Join(parts, ", ") + ")" }

func (p *prover) writeAlternative(members []*model.Type, index int, inner string) string {
	switch t := members[index]; {
	case inner != "_":
		return inner
	case t == p.none:
		return "none"
	case isLiteral(t):
		return literalText(t)
	case len(members) == 2 && members[1] == p.none:
		return "Some(_)"
	}
	return "_: " + Format(p.resolve(members[index]))
}

func (p *prover) enumSpace(t *model.Type) space {
	cases := infoOf(t.Symbol()).cases
	parts := func(f form) []*model.Type {
		payload := slices.Clone(payloadOf(cases[f.index-1]))
		for index, part := range payload {
			payload[index] = p.within(t, part)
		}
		return payload
	}
	return space{len(cases), parts, func(index int, parts []string) string {
		name := t.Symbol().Name + "." + cases[index-1].Name
		if len(parts) == 0 {
			return name
		}
		return applied(name, parts)
	}}
}

func (p *prover) fieldSpace(t *model.Type) space {
	fields := p.fieldsOf(t)
	parts := func(form) []*model.Type {
		types := make([]*model.Type, len(fields))
		for index, field := range fields {
			types[index] = p.memberType(field, nil)
		}
		return types
	}
	return space{1, parts, func(_ int, parts []string) string {
		var tested []string
		for index, part := range parts {
			if part != "_" {
				tested = append(tested, fields[index].symbol.Name+": "+part)
			}
		}
		if len(tested) < len(parts) {
			tested = append(tested, "..")
		}
		return strings.TrimSpace(t.Symbol().Name + " { " + strings.Join(tested, ", ") + " }")
	}}
}

// listSpace has a form for each length that the rows can tell apart. The last stands for all longer ones too.
func listSpace(element *model.Type, rows []row) space {
	longest := 0
	before := 0
	after := 0
	for _, r := range rows {
		if head := r.cells.top; head.rest > 0 {
			before, after = max(before, head.rest-1), max(after, len(head.parts)-head.rest+1)
		} else if head.form.index > 0 {
			longest = max(longest, len(head.parts)+1)
		}
	}
	longest = max(longest, before+after)
	parts := func(f form) []*model.Type { return slices.Repeat([]*model.Type{element}, f.index-1) }
	return space{longest + 1, parts, func(_ int, parts []string) string {
		if len(parts) == longest {
			parts = slices.Insert(parts, longest-after, "..")
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}}
}
