function countPrimes(limit) {
  const isComposite = [];
  for (let index = 0; index <= limit; index++) isComposite.push(false);
  let count = 0;
  for (let number = 2; number <= limit; number++) {
    if (isComposite[number]) continue;
    count++;
    for (let multiple = number * 2; multiple <= limit; multiple += number) isComposite[multiple] = true;
  }
  return count;
}

function longestChain(limit) {
  let longest = 0;
  for (let start = 1; start < limit; start++) {
    let steps = 0;
    for (let value = start; value !== 1; steps++) value = value % 2 === 0 ? value / 2 : 3 * value + 1;
    longest = Math.max(longest, steps);
  }
  return longest;
}

function multiply(a, b) {
  const product = [];
  for (let i = 0; i < a.length; i++) {
    const row = [];
    for (let j = 0; j < b[0].length; j++) {
      let sum = 0;
      for (let k = 0; k < b.length; k++) sum += a[i][k] * b[k][j];
      row.push(sum);
    }
    product.push(row);
  }
  return product;
}

function countInside(size) {
  let inside = 0;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const real = 3 * column / size - 2;
      const imaginary = 2 * row / size - 1;
      let x = 0;
      let y = 0;
      let steps = 0;
      while (steps < 200 && x * x + y * y <= 4) {
        const next = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next;
        steps++;
      }
      if (steps === 200) inside++;
    }
  }
  return inside;
}

const matrix = Array.from({ length: 300 }, (_, i) => Array.from({ length: 300 }, (_, j) => (i + 2 * j) * 0.5));
console.log(`${countPrimes(4_000_000)} ${longestChain(100_000)} ${multiply(matrix, matrix)[7][9].toFixed(2)} ${countInside(600)}`);
