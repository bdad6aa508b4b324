struct Point {
    var x : int
}
