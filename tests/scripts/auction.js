// Three seats, secret purses, and sealed bids. It has only what a script must, so it tries every default.

export const info = {
  name: "auction",
  title: "Sealed Auction",
  seats: [3, 4],
  rules: "Each seat has a secret purse. For each of six lots all bid at once, and a lone highest bid pays and wins the lot's points.",
};

export const setup = ({ seats }, random) => ({
  purses: Array.from({ length: seats }, () => 6 + random.below(4)),
  points: Array(seats).fill(0),
  lot: 3,
  sold: [],
});

export const waiting = (state) => state.purses.map((_, seat) => seat);

export const view = ({ purses, points, lot, sold }, seat) => ({ purse: seat === null ? null : purses[seat], points, lot, sold });

export const moves = ({ purse }) => Array.from({ length: purse + 1 }, (_, bid) => ({ bid }));

export function apply(state, moves, random) {
  const bids = moves.map(({ bid }) => bid);
  const price = Math.max(...bids);
  const buyer = bids.indexOf(price) === bids.lastIndexOf(price) ? bids.indexOf(price) : null;
  if (buyer !== null) {
    state.purses[buyer] -= price;
    state.points[buyer] += state.lot;
  }
  return { ...state, lot: 1 + random.below(6), sold: [...state.sold, { buyer, price, worth: state.lot }] };
}

export const result = ({ sold, points }) => (sold.length < 6 ? null : { scores: points });
