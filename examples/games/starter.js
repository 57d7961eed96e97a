// @ts-check
/// <reference path="gyoji.d.ts" />

// A whole game, to change into your own. Try it with `gyoji play` and `gyoji check`.
// States, views and moves are plain JSON, with whole numbers only.

/** @typedef {{ dice: number[][], turn: number }} State */
/** @typedef {{ dice: (number | null)[][], turn: number, you: number | null }} View */
/** @typedef {Gyoji.Game<State, View, "roll" | "stop">} Game */

const TARGET = 13;

/** @param {(number | null)[]} dice */
const total = (dice) => dice.map((die) => die ?? 0).reduce((sum, die) => sum + die);

/** @type {Game["info"]} */
export const info = {
  name: "starter",
  title: "Starter",
  seats: [2, 4],
  rules: `Each player starts with one secret six-sided die. Each in turn then rolls more dice, which all can see,
until they stop or their open dice alone reach ${TARGET}. At the end the secret dice are shown.
You score the total of all your dice, or 0 if it is over ${TARGET}. The highest score wins.`,
};

/** The first state. All chance comes from `random`, so that a log can be replayed. @type {Game["setup"]} */
export const setup = ({ seats }, random) => ({ dice: Array.from({ length: seats }, () => [1 + random.below(6)]), turn: 0 });

/** The seats to ask. List several, and they move at once. @type {Game["waiting"]} */
export const waiting = (state) => [state.turn];

/** All that a seat may know, so this is where secrets are kept. An onlooker's seat is null. @type {Game["view"]} */
export function view({ dice, turn }, you) {
  const isOver = turn === dice.length;
  return { you, turn, dice: dice.map((own, seat) => (seat === you || isOver ? own : [null, ...own.slice(1)])) };
}

/** The legal moves. The referee refuses any other. @type {Game["moves"]} */
export const moves = () => ["roll", "stop"];

/** The next state. You may change the one that you are given. @type {Game["apply"]} */
export function apply(state, moves, random) {
  const [move, dice] = [moves[state.turn], state.dice[state.turn]];
  if (move === "roll") dice.push(1 + random.below(6));
  if (move === "stop" || total(dice.slice(1)) >= TARGET) state.turn += 1;
  return state;
}

/** Null until the game is over, and then a score for each seat. @type {Game["result"]} */
export function result({ dice, turn }) {
  if (turn < dice.length) return null;
  return { scores: dice.map(total).map((sum) => (sum > TARGET ? 0 : sum)) };
}

/** What a model reads before it moves. The referee adds the rules and the legal moves. @type {Game["prompt"]} */
export function prompt({ dice, you }) {
  const lines = dice.map((own, seat) => `Seat ${seat}${seat === you ? " (you)" : ""}: ${own.map((die) => die ?? "secret").join(", ")}`);
  return `The dice, with each player's secret one first:\n${lines.join("\n")}`;
}

/** The picture in a replay. gyoji.d.ts lists the blocks that it can hold. @type {Game["draw"]} */
export const draw = ({ dice, turn }) => dice.map((own, seat) => ({ type: "seat", seat, active: seat === turn, blocks: [{ type: "dice", dice: own }] }));

/** Seat this one as `bot:careful`. Like any player, it is given only a view. @type {Game["bots"]} */
export const bots = {
  careful: ({ dice, turn }) => (total(dice[turn]) <= TARGET - 5 ? "roll" : "stop"),
};
