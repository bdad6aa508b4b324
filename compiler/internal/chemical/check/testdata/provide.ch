// The compiler resolves the value of a `provide`, and never its body.
func /*@known*/known() { }
func run() {
    provide 1 as count { nowhere() }
    provide 1 as count { /*=known*/known() }
    provide missing as count { } // ERROR E3101
    nowhere() // ERROR E3101
}
