// #json declares two impls, and uses every field of its struct.
namespace std {
    interface Serializer<Value, Encoder> { func /*@encode*/encode(&self) : *Value }
    interface Deserializer<T> { func /*@decode*/decode(&self) : *T }
}
struct JsonValue {}
struct JsonEncoder {}
struct JsonDecoder {}
struct TypeDecoder<T> {}

struct Order { var /*@item*/item : *char; var /*@amount*/amount : int }
struct Draft {}
/*~item*//*~amount*/#json(Order)

func uses(order : &Order, draft : &Draft, decoder : &TypeDecoder<Order>) {
    var /*:*JsonValue*/encoded = order./*=encode*/encode()
    var /*:*Order*/decoded = decoder./*=decode*/decode()
    draft.encode() // ERROR E3102
}
