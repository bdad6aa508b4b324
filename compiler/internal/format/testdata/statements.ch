func main() {
    var total : int = -1 + *p * - -x & ~mask
    total += 2; total <<= 1; total++; --total
    var p = &raw mut list[i + 1].next
    var q = & &p
    var point = Point { x : 1, y : [1, 2], z : {} }
    var made = new (place) Point { x : sizeof(int) }
    var blank = zeroed:unsafe<Point>()
    var shape = dyn<Shape>(point)
    var add = |total, &mut p|(n : int) : int => n + total
    var none = ||() => {}
    var less = a < b && c > (d as int)
    var typed = make<vector<int>>(4)
    var Some(x) = found else return
    destruct[4] p
    for(var i = 0; i < 4; i++) { continue }
    for(var& item, index in list reversed) {}
    do {
        step()
    } while(!done)
    if(x !is Side.Left ||
        x !in 1, 2) {
        run("first", () => {
            return
        })
    } else if(ready &&
        willing
    ) {
        run(
            1 +
                2,
            Point {
                x : 1
            }
        )
    } else return
    var sign = if(x < 0) -1
        else 1
    if(x) one()
    else two()
    switch(x) {
        1,
        2 => {
            go()
        }
        Some(value) => return value
        default:
            stop()
            leave()
    }
    var sum = first +
        second * third +
        fourth
}
