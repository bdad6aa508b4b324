package check

import (
	"ex/compiler/model"
	"ex/compiler/module"
)

// checkMain reports a parameter of the entry point that nothing can supply. The first may take the command line's arguments.
func (c *checker) checkMain(main *model.Symbol) {
	if c.file.Module.Origin != module.Own {
		return
	}
	for index, param := range parametersOf(main.Type) {
		takesArguments := index == 0 && !main.Type.IsVariadic() && c.underlying(c.element(param.Type)) == c.text
		if param.Type != nil && !takesArguments && (index == 0 || !hasDefault(param)) {
			c.report(errorAt(WrongMain, param.Node(), "nothing can supply the parameter `%s` of `main`", param.Name).
				Because("a program is started with the words of its command line and nothing else").
				Fix("write `fun main()` or `fun main(args: [String])`").Fix("give the function another name"))
			return
		}
	}
}
