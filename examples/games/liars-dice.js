// @ts-check
/// <reference path="gyoji.d.ts" />

// Liar's Dice: a game of secrets for two to six, with all its chance dealt in `setup`.

/**
 * @typedef {object} State
 * @property {number[][]} dice Each seat's dice.
 * @property {string[]} bids In the order they were made, starting with seat 0.
 * @property {boolean} challenged
 */
/** @typedef {Omit<State, "dice"> & { dice: (number | null)[][], you: number | null }} View */
/** @typedef {Gyoji.Game<State, View, string, { dice: number }>} Game */

const [MOST_SEATS, MOST_DICE] = [6, 6];
const WILD = 6;
const LIAR = "liar";
const FACES = [["one", "ones"], ["two", "twos"], ["three", "threes"], ["four", "fours"], ["five", "fives"], ["six", "sixes"]];

/** Such as "3 fours". @param {number} count @param {number} face */
const inWords = (count, face) => `${count} ${FACES[face - 1][count === 1 ? 0 : 1]}`;

/** Every bid, from the lowest to the highest. */
const BIDS = Array.from({ length: MOST_SEATS * MOST_DICE }, (_, index) => FACES.map((_, face) => inWords(index + 1, face + 1))).flat();

/** @type {Game["info"]} */
export const info = {
  name: "liars-dice",
  title: "Liar's Dice",
  seats: [2, MOST_SEATS],
  options: { dice: 5 },
  turns: BIDS.length + 1,
  rules: `This is one round of Liar's Dice. Every player rolls the same number of six-sided dice, and sees only their own.
Seat 0 bids first, and then the turn passes from seat to seat in order. A bid such as "3 fours" claims that at least 3 of all the players' dice together count as fours.
Sixes are wild: a six counts as any face. A bid on sixes counts only sixes. Ones are not wild.
On your turn, either make a higher bid or say "liar" to challenge the last bid. A higher bid has a greater count with any face, or the same count with a higher face. The count cannot exceed the number of dice in play.
A challenge ends the game, and all dice are shown. If the bid is true, the bidder scores 1 and the challenger -1. If it is false, the challenger scores 1 and the bidder -1. Everyone else scores 0.`,
};

// The rules

/** After a challenge, this is the seat that made it. @param {State | View} game */
const seatToMove = ({ bids, dice }) => bids.length % dice.length;

/** @param {State | View} game */
const lastBidder = ({ bids, dice }) => (bids.length - 1) % dice.length;

/** @param {State | View} game */
const lastBid = ({ bids }) => bids[bids.length - 1];

/** @param {State | View} game */
const diceInPlay = ({ dice }) => dice.length * dice[0].length;

/** @param {string} bid */
const readBid = (bid) => ({ count: parseInt(bid), face: 1 + (BIDS.indexOf(bid) % FACES.length) });

/** @param {number | null} die @param {number} face */
const countsAs = (die, face) => die === face || die === WILD;

/** How many of the dice that can be seen count as this face. @param {State | View} game @param {number} face */
const countOf = ({ dice }, face) => dice.flat().filter((die) => countsAs(die, face)).length;

/** @type {Game["setup"]} */
export function setup({ seats, options: { dice } }, random) {
  if (!Number.isInteger(dice) || dice < 1 || dice > MOST_DICE) throw new Error(`the option dice must be from 1 to ${MOST_DICE}`);
  const roll = () => Array.from({ length: dice }, () => 1 + random.below(6)).sort();
  return { dice: Array.from({ length: seats }, roll), bids: [], challenged: false };
}

/** @type {Game["waiting"]} */
export const waiting = (state) => [seatToMove(state)];

/** @type {Game["view"]} */
export function view({ dice, bids, challenged }, you) {
  return { you, bids, challenged, dice: dice.map((own, seat) => (seat === you || challenged ? own : own.map(() => null))) };
}

/** @param {View} view */
const higherBids = (view) => BIDS.slice(BIDS.indexOf(lastBid(view)) + 1, diceInPlay(view) * FACES.length);

/** @type {Game["moves"]} */
export const moves = (view) => (view.bids.length === 0 ? higherBids(view) : [LIAR, ...higherBids(view)]);

/** @type {Game["check"]} */
export function check(view, move) {
  if (moves(view).includes(move)) return null;
  if (move === LIAR) return "there is no bid to challenge yet";
  if (!BIDS.includes(move)) return `a move is "${LIAR}", or a bid written like "1 five" or "3 fours"`;
  if (readBid(move).count > diceInPlay(view)) return `there are only ${diceInPlay(view)} dice in play`;
  return `a bid must be higher than ${lastBid(view)}`;
}

/** @type {Game["apply"]} */
export function apply(state, moves) {
  const move = String(moves[seatToMove(state)]);
  if (move === LIAR) state.challenged = true;
  else state.bids.push(move);
  return state;
}

/** @param {State | View} game */
function judgeChallenge(game) {
  const { count, face } = readBid(lastBid(game));
  const [found, bidder, challenger] = [countOf(game, face), lastBidder(game), seatToMove(game)];
  const [winner, loser] = found >= count ? [bidder, challenger] : [challenger, bidder];
  const verdict = `The dice show ${inWords(found, face)}${face === WILD ? "" : ", counting wild sixes"}, so the bid of ${lastBid(game)} is ${found >= count}.`;
  return { winner, loser, verdict };
}

/** @type {Game["result"]} */
export function result(state) {
  if (!state.challenged) return null;
  const { winner, loser, verdict } = judgeChallenge(state);
  return {
    scores: state.dice.map((_, seat) => (seat === winner ? 1 : seat === loser ? -1 : 0)),
    summary: `Seat ${seatToMove(state)} challenges seat ${lastBidder(state)}. ${verdict}`,
  };
}

// Words and pictures

/** @type {Game["prompt"]} */
export function prompt(view) {
  const [you, seats] = [seatToMove(view), view.dice.length];
  const bids = view.bids.map((bid, turn) => `\nSeat ${turn % seats}${turn % seats === you ? " (you)" : ""}: ${bid}`);
  return `There are ${seats} players and ${diceInPlay(view)} dice in play, ${view.dice[you].length} for each player.
Your dice: ${view.dice[you].join(", ")}

Bids so far, oldest first:${bids.join("") || " none"}

It is your turn.`;
}

/** @type {Game["describe"]} */
export const describe = (view, move) => (move === LIAR ? `calls ${lastBid(view)} a lie` : `bids ${move}`);

/**
 * A seat's dice. After a challenge, those that count toward the bid are lit.
 * @param {View} view
 * @param {number} seat
 * @returns {Gyoji.Block}
 */
function drawSeat(view, seat) {
  const dice = view.dice[seat];
  if (!view.challenged) return { type: "seat", seat, active: seat === seatToMove(view), blocks: [{ type: "dice", dice }] };
  const [{ face }, { winner, loser }] = [readBid(lastBid(view)), judgeChallenge(view)];
  const highlight = [...dice.keys()].filter((index) => countsAs(dice[index], face));
  const note = seat === winner ? "wins" : seat === loser ? "loses" : "";
  return { type: "seat", seat, note, active: seat === winner, blocks: [{ type: "dice", dice, highlight }] };
}

/** @type {Game["draw"]} */
export function draw(view) {
  const headline = view.bids.length === 0 ? "No bid yet" : `The bid is ${lastBid(view)}`;
  const said = view.challenged ? [...view.bids, "Liar!"] : view.bids;
  /** @type {Gyoji.Block[]} */
  const speeches = said.map((text, turn) => ({ type: "speech", seat: turn % view.dice.length, text }));
  return [
    { type: "row", blocks: view.dice.map((_, seat) => drawSeat(view, seat)) },
    { type: "text", size: "large", text: headline },
    { type: "text", text: view.challenged ? judgeChallenge(view).verdict : `${diceInPlay(view)} dice are in play. Sixes are wild.` },
    ...speeches.slice(-MOST_SEATS),
  ];
}

// The bot

/** The chance that a bid is true, judging only by the dice in view. @param {View} view @param {string} bid */
function chanceOf(view, bid) {
  const { count, face } = readBid(bid);
  const [hidden, needed] = [diceInPlay(view) - view.dice[0].length, count - countOf(view, face)];
  const hit = face === WILD ? 1 / 6 : 2 / 6;
  let [exactly, fewer] = [(1 - hit) ** hidden, 0];
  for (let hits = 0; hits < needed && hits <= hidden; hits++) {
    fewer += exactly;
    exactly *= ((hidden - hits) / (hits + 1)) * (hit / (1 - hit));
  }
  return 1 - fewer;
}

/** @type {Game["bots"]} */
export const bots = {
  /** Makes the likeliest of the next six bids, or challenges if that is likelier to be right. */
  odds(view, random) {
    const choices = higherBids(view).slice(0, FACES.length).map((move) => ({ move, chance: chanceOf(view, move) }));
    if (view.bids.length > 0) choices.push({ move: LIAR, chance: 1 - chanceOf(view, lastBid(view)) });
    return random.shuffle(choices).reduce((best, choice) => (choice.chance > best.chance ? choice : best)).move;
  },
};
