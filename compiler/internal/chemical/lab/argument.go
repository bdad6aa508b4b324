package lab

import (
	"ex/compiler/internal/chemical/plan"
)

// arg returns an argument by its position.
func (c *call) arg(index int) argument {
	if index >= len(c.args) {
		c.fault(c.node, "`%s` needs more than %d arguments", c.name, len(c.args))
	}
	return c.args[index]
}

// as returns what an argument leads to, which must be a V.
func as[V value](e *Evaluator, arg argument) V {
	v, _ := e.follow(arg.value, arg.stored, arg.node)
	wanted, ok := v.(V)
	if !ok {
		e.mismatch(arg.node, v, wanted.describe())
	}
	return wanted
}

// text takes null for the empty text, as in a field that a struct literal leaves out.
func (e *Evaluator) text(arg argument) string {
	if _, absent := arg.value.(null); absent {
		return ""
	}
	t := as[text](e, arg)
	e.spend(len(t)/bytesPerStep, arg.node)
	return string(t)
}

func (e *Evaluator) integer(arg argument) int64 {
	if b, isBoolean := arg.value.(boolean); isBoolean {
		if b.value {
			return 1
		}
		return 0
	}
	return as[integer](e, arg).bits
}

func (e *Evaluator) list(arg argument) *list {
	if _, absent := arg.value.(null); absent {
		return new(list)
	}
	l := as[*list](e, arg)
	e.spend(len(l.items), arg.node)
	return l
}

// items returns the items of a list as arguments.
func (e *Evaluator) items(arg argument) []argument {
	l := e.list(arg)
	items := make([]argument, len(l.items))
	for i, item := range l.items {
		items[i] = argument{value: item, node: arg.node}
		if l.written.Exists() && i < l.written.Len() {
			items[i].node = l.written.At(i)
		}
	}
	return items
}

// field returns a field of a struct as an argument, which is null if the struct has none.
func (e *Evaluator) field(of argument, name string) argument {
	if field, has := as[*record](e, of).fields[name]; has {
		return argument{value: *e.slot(field, of.node), node: of.node}
	}
	return argument{value: null{}, node: of.node}
}

func (c *call) textAt(index int) string { return c.text(c.arg(index)) }

func (c *call) job(index int) *plan.Job { return as[jobHandle](c.Evaluator, c.arg(index)).Job }

func (c *call) module(index int) moduleHandle { return as[moduleHandle](c.Evaluator, c.arg(index)) }

// jobOrDefault returns the job of a call to `build`. In older scripts it has none.
func (c *call) jobOrDefault() *plan.Job {
	for _, arg := range c.args {
		if job, isJob := arg.value.(jobHandle); isJob {
			return job.Job
		}
	}
	if c.defaultJob == nil {
		c.defaultJob = plan.NewJob(c.frame.scope.script.file, c.request.Config)
	}
	return c.defaultJob
}
