// Uses whatever might differ between two machines: floats, Math, sorting, regular expressions and BigInt.
// All of it goes into the state, and so into the hashes.

export const info = { name: "arithmetic", title: "Arithmetic", seats: [2, 2], rules: "Name a number." };
export const setup = (_, random) => ({ seed: 1 + random.below(1e9), turn: 0, notes: [] });
export const waiting = ({ turn }) => [turn % 2];
export const view = ({ turn }) => turn;
export const moves = () => [1, 2, 3, 5, 8, 13];
export const result = ({ seed, turn }) => (turn < 2 ? null : { scores: [seed % 7, seed % 5] });

const FUNCTIONS = ["sin", "cos", "tan", "atan", "sinh", "tanh", "exp", "expm1", "log", "log1p", "log2", "log10", "sqrt", "cbrt", "fround"];

export function apply({ seed, turn }, moves, random) {
  const x = (seed / 1e8 + random.below(1e6) / 7e5) / moves[turn % 2];
  const floats = [...FUNCTIONS.map((name) => Math[name](x)), x ** 1.7, Math.hypot(x, 0.1), Math.atan2(x, -3), Math.sin(x * 1e22), x % 0.3];
  const written = floats.flatMap((float) => [String(float), float.toFixed(7), float.toString(3)]);
  const bits = new Uint32Array(new Float64Array([...floats, (x - x) / (x - x), Math.sqrt(-x)]).buffer);
  // Most pairs tie, and the second order is not even consistent.
  const sorted = [[...written].sort((a, b) => a.length - b.length), [...written].sort(() => random.below(3) - 1)];
  const found = written.join(" ").match(/(?<=\.)(\d)\1+|\p{L}[-+]\d+/gu) ?? [];
  const big = (BigInt(seed) ** 9n + BigInt(bits[0])) % (2n ** 127n - 1n);
  return { seed: Number(big % 1000000007n) + 1, turn: turn + 1, notes: [sorted, found, [...bits], big.toString(36)] };
}
