// Sealed bids with talk, for up to 32 seats. It draws nothing, and lists no moves.

export const info = { name: "auction", title: "Sealed-Bid Auction", seats: [3, 32], options: { lots: 3, reserve: true }, rules: "Bid for each lot. The highest bid pays, and gains the lot's secret worth to that player." };

export const setup = ({ seats, options }, random) => ({
  lots: options.lots,
  purses: Array(seats).fill(100),
  worths: Array.from({ length: seats }, () => 700 + random.below(90)),
  sales: [],
  talk: [],
});

export const waiting = (state) => [...state.purses.keys()];

export const view = ({ lots, purses, worths, sales, talk }, you) => ({ you, lotsLeft: lots - sales.length, purses, secretWorth: worths[you] ?? null, sales, talk });

export const schema = () => ({
  type: "object",
  properties: { bid: { type: "integer", minimum: 0, description: "What you will pay." }, say: { type: "string", maxLength: 600 } },
  required: ["bid"],
});

export const check = ({ purses, you }, { bid }) => (bid > purses[you] ? `you have only ${purses[you]} coins` : null);

export const fallback = () => ({ bid: 0 });

export function apply(state, moves) {
  const price = Math.max(...moves.map(({ bid }) => bid));
  const buyer = moves.findIndex(({ bid }) => bid === price);
  state.purses[buyer] -= price;
  state.sales.push({ buyer, price });
  state.talk = moves.flatMap(({ say }, seat) => (say ? [{ seat, say }] : []));
  return state;
}

export function result({ lots, purses, worths, sales }) {
  if (sales.length < lots) return null;
  return { scores: purses.map((purse, seat) => purse + (worths[seat] - 700) * sales.filter(({ buyer }) => buyer === seat).length) };
}

const PATTER = "I would not pay much for this lot, and I advise you all, as a friend, to keep your coins for the next one. ";

export const bots = {
  talker: ({ purses, you }, random) => ({ bid: random.below(1 + (purses[you] >> 1)), say: PATTER.repeat(1 + random.below(4)) }),
};
