class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) { return new Vector(this.x + other.x, this.y + other.y); }
  length() { return Math.sqrt(this.x * this.x + this.y * this.y); }
}

class World {
  particles = [];

  step() {
    for (const particle of this.particles) {
      const next = particle.position.plus(particle.velocity);
      if (Math.abs(next.x) > 100) {
        particle.velocity.x *= -0.9;
        particle.bounces++;
      } else {
        particle.position = next;
      }
    }
  }

  energy() {
    let sum = 0;
    for (const particle of this.particles) sum += particle.velocity.length();
    return sum;
  }

  leaders() {
    return this.particles
      .filter((particle) => particle.velocity.length() > 2)
      .sort((a, b) => b.bounces - a.bounces)
      .slice(0, 3)
      .map((particle) => particle.id);
  }
}

function main() {
  const world = new World();
  for (let id = 0; id < 20_000; id++) {
    const velocity = new Vector(id % 97 * 0.11 - 5.05, id % 13 * 0.07 + 0.01);
    world.particles.push({ id, position: new Vector(0.5, 0.5), velocity, bounces: 0 });
  }
  let energy = 0;
  for (let round = 1; round <= 600; round++) {
    world.step();
    energy += world.energy();
    if (round % 50 === 0) console.log(world.leaders().join(" "));
  }
  console.log(energy.toFixed(2));
}

main();
