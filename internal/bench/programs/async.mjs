class Store {
  reads = 0;

  async read(key) {
    this.reads++;
    if (key % 1009 === 0) throw new Error("no such key");
    return key % 100;
  }
}

async function serve(store, request) {
  const price = await store.read(request);
  const count = await store.read(request + 7);
  return price * count;
}

async function answer(store, request) {
  try {
    return await serve(store, request);
  } catch {
    return 0;
  }
}

const store = new Store();
let total = 0;
for (let batch = 0; batch < 15_000; batch++) {
  const answers = await Promise.all(Array.from({ length: 100 }, (_, index) => answer(store, batch * 100 + index)));
  for (const value of answers) total += value;
}
console.log(`${total} ${store.reads}`);
