public interface Copy {}
struct File {
    var handle : int
    @delete func /*@close*/close(&mut self) {}
    func seek(&mut self) { handle = 0 }
    func peek(&self) {
        handle = 0 // ERROR E1107
        seek() // ERROR E1107
    }
}
struct Holder { var file : File }
variant Either<T> { Full(value : T) Empty() }

func consume(file : File) {}
func consumeEither(either : Either<File>) {}
func consumeNumber(either : Either<int>) {}

func mutation(shared : &File, owned : &mut File, pointer : *File, numbers : *int) {
    const fixed = 1
    fixed = 2 // ERROR E1107
    shared.handle = 1 // ERROR E1107
    owned.handle = 1
    pointer.handle = 1 // ERROR E1107
    numbers[0] = 1 // ERROR E1107
    shared.seek() // ERROR E1107
    owned.seek()
    owned = owned // ERROR E1107
    var address = &raw fixed // ERROR E1110
}

func moves(file : File, holder : Holder, pointer : *File, flag : bool) {
    if(flag) { consume(file); return }
    if(flag) { consume(file) } else { consume(file) }
    consume(file) // ERROR E1116
    file = File { handle : 1 }
    var /*~close*/second = file
    consume(holder.file) // ERROR E1117
    consume(*pointer) // ERROR E1117
    consume(pointer[0]) // ERROR E1117
    var element = &raw pointer[0]
}

func throughArguments(files : Either<File>, numbers : Either<int>) {
    consumeNumber(numbers)
    consumeNumber(numbers)
    consumeEither(files)
    consumeEither(files) // ERROR E1116
}

func <T> read(from : *T) : T { return *from } // ERROR E1117
func <T : Copy> copy(from : *T) : T { return *from }
func <T> take(from : *T) : T { unsafe { return *from } }
