// @ts-check
/// <reference path="gyoji.d.ts" />

// Heads-up no-limit Texas hold'em: a match of several hands, all dealt in `setup`.
// Both stacks are equal at the start of every hand, so there is never a side pot.

/**
 * The betting of one hand, which is all public.
 * @typedef {object} Table
 * @property {number} street From 0, before the flop, to 3, the river.
 * @property {number} turn The seat to act.
 * @property {number} settled What each seat put in on earlier streets.
 * @property {number[]} bets What each seat has put in on this street.
 * @property {number} raise The least by which the bet may be raised.
 * @property {boolean} opened Whether anyone has acted on this street.
 * @property {string} story The hand so far, in words.
 */
/** @typedef {{ holes: (string | null)[], board: string }} Cards Each is like "As Td". A seat's are null while they are hidden. */
/** @typedef {{ street: number, folder: number | null, gains: number[] }} Ending */
/**
 * @typedef {object} State
 * @property {string[]} deals Nine cards for each hand: two for each seat, and then the board.
 * @property {number} stack
 * @property {number[]} scores
 * @property {string[]} stories One for each hand that has ended.
 * @property {Ending | null} ending How the last of those ended.
 * @property {Table | null} table Null once the match is over.
 */
/**
 * @typedef {object} View
 * @property {number | null} you
 * @property {number} hands
 * @property {number} stack
 * @property {number[]} scores
 * @property {string[]} stories
 * @property {(Ending & Cards) | null} previous
 * @property {(Table & Cards) | null} table
 */
/** @typedef {string | number} Move "fold", "check", "call", or the total to bet or raise to. */
/** @typedef {Gyoji.Game<State, View, Move, { hands: number, stack: number }>} Game */

const [SMALL_BLIND, BIG_BLIND] = [1, 2];
const [MOST_HANDS, LEAST_STACK, MOST_STACK] = [50, 10, 300];
const SEATS = [0, 1];
const STREETS = ["Preflop", "Flop", "Turn", "River"];
const BOARD_SIZES = [0, 3, 4, 5];
const RIVER = 3;
const [RANKS, SUITS] = ["23456789TJQKA", "cdhs"];
const DECK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));

/** @type {Game["info"]} */
export const info = {
  name: "holdem",
  title: "Heads-up Texas Hold'em",
  seats: [2, 2],
  options: { hands: 10, stack: 200 },
  // A street has at most two moves that are not bets or raises.
  turns: MOST_HANDS * (MOST_STACK / BIG_BLIND + 2 * STREETS.length),
  rules: `This is a match of no-limit Texas hold'em between two players, over a fixed number of hands. Every hand starts with a fresh deck and with both stacks reset to the same size. Your score is the chips that you win minus the chips that you lose, over all hands.
Seat 0 has the button in the first hand, and then it alternates. The button posts the small blind of ${SMALL_BLIND}, and the other player the big blind of ${BIG_BLIND}. Each gets two private cards.
There are four streets of betting: preflop, the flop (three shared cards), the turn (a fourth) and the river (a fifth). The button acts first preflop, and last on the other streets. A street ends when both players have acted and their bets are equal.
Facing a bet, you may "fold", "call" or raise. Otherwise you may "check" or bet. To bet or raise, give a whole number as your move: the total that you will then have put in on this street, blinds included.
A bet is at least ${BIG_BLIND}. A raise adds at least as much as the last bet or raise of this street added. You may always go all in, even for less. Once an all-in is called, the rest of the board is dealt.
If a player folds, the other wins the pot and no cards are shown. Otherwise both show, and the best five of a player's two cards and the five shared cards wins. Equal hands split the pot.
From best to worst: straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, one pair, high card. An ace is high, or low in A-2-3-4-5. Suits never break a tie.
A card is written as its rank (2-9, T, J, Q, K, A) and its suit (c, d, h, s): "Td" is the ten of diamonds.`,
};

// The ranks of hands

const KINDS = ["high card", "one pair", "two pair", "three of a kind", "a straight", "a flush", "a full house", "four of a kind", "a straight flush"];
const RANK = Object.fromEntries(DECK.map((card) => [card, RANKS.indexOf(card[0])]));
const ACE = RANKS.length - 1;

/** The highest five in a row, if there are any. @param {string[]} cards From high to low. */
function straightIn(cards) {
  const distinct = cards.filter((card, index) => index === 0 || RANK[card] !== RANK[cards[index - 1]]);
  for (let top = 0; top + 4 < distinct.length; top++) {
    if (RANK[distinct[top]] - RANK[distinct[top + 4]] === 4) return distinct.slice(top, top + 5);
  }
  const isWheel = RANK[distinct[0]] === ACE && distinct.at(-4)?.[0] === "5";
  return isWheel ? [...distinct.slice(-4), distinct[0]] : null;
}

/**
 * The kind of hand, and its five cards in the order that they are compared.
 * @param {string[]} seven
 * @returns {[string, string[]]}
 */
function bestFive(seven) {
  const cards = [...seven].sort((a, b) => RANK[b] - RANK[a]);
  const flush = [...SUITS].map((suit) => cards.filter((card) => card[1] === suit)).find((suited) => suited.length >= 5);
  const [straight, straightFlush] = [straightIn(cards), flush && straightIn(flush)];
  const [most, next] = sameRanks(cards).sort((a, b) => b.length - a.length);
  /** @param {string[]} made */
  const withKickers = (made) => [...made, ...cards.filter((card) => !made.includes(card))].slice(0, 5);

  if (straightFlush) return ["a straight flush", straightFlush];
  if (most.length === 4) return ["four of a kind", withKickers(most)];
  if (most.length === 3 && next.length >= 2) return ["a full house", [...most, ...next].slice(0, 5)];
  if (flush) return ["a flush", flush.slice(0, 5)];
  if (straight) return ["a straight", straight];
  if (most.length === 3) return ["three of a kind", withKickers(most)];
  if (next.length === 2) return ["two pair", withKickers([...most, ...next])];
  return [most.length === 2 ? "one pair" : "high card", withKickers(most)];
}

/** The cards in groups of one rank. @param {string[]} cards From high to low. */
function sameRanks(cards) {
  const groups = [[cards[0]]];
  for (const card of cards.slice(1)) {
    const group = groups[groups.length - 1];
    if (RANK[card] === RANK[group[0]]) group.push(card);
    else groups.push([card]);
  }
  return groups;
}

/** A number that is greater for a better hand. @param {string[]} seven */
function strength(seven) {
  const [kind, five] = bestFive(seven);
  return five.reduce((sum, card) => sum * RANKS.length + RANK[card], KINDS.indexOf(kind));
}

// The cards

/** @param {string | null} text */
const split = (text) => (text ? text.split(" ") : []);

/** @param {Cards} cards @param {number} seat */
const cardsOf = ({ holes, board }, seat) => [...split(holes[seat]), ...split(board)];

/**
 * What can be seen of a deal.
 * @param {string} deal
 * @param {number} street
 * @param {(number | null)[]} shownSeats
 * @returns {Cards}
 */
function reveal(deal, street, shownSeats) {
  const cards = split(deal);
  return {
    holes: SEATS.map((seat) => (shownSeats.includes(seat) ? cards.slice(2 * seat, 2 * seat + 2).join(" ") : null)),
    board: cards.slice(4, 4 + BOARD_SIZES[street]).join(" "),
  };
}

// The betting

/** The index of the hand in play. @param {State | View} match */
const handIndex = (match) => match.stories.length;

/** @param {State | View} match */
const button = (match) => handIndex(match) % 2;

/** @param {Table} table */
const toCall = ({ bets, turn }) => bets[1 - turn] - bets[turn];

/** @param {Table} table */
const pot = ({ settled, bets }) => 2 * settled + bets[0] + bets[1];

/** The table of a match that is not over. @template T @param {{ table: T | null }} match */
const tableOf = (match) => /** @type {T} */ (match.table);

/** The moves that put in no more than the other seat has. @param {Table} table */
const plainMoves = (table) => (toCall(table) > 0 ? ["fold", "call"] : ["check"]);

/** The totals that the seat to act may bet or raise to. It is null if the other seat is all in. @param {View} view */
function raiseRange(view) {
  const { bets, raise, settled } = tableOf(view);
  const [bet, allIn] = [Math.max(...bets), view.stack - settled];
  return bet === allIn ? null : { least: Math.min(bet + raise, allIn), most: allIn };
}

/** Whether a number would be a bet, and not a raise. @param {Table} table */
const isUnbet = ({ bets }) => Math.max(...bets) === 0;

/** @param {number} buttonSeat @returns {Table} */
function postBlinds(buttonSeat) {
  const bets = SEATS.map((seat) => (seat === buttonSeat ? SMALL_BLIND : BIG_BLIND));
  const story = `Preflop: seat ${buttonSeat} posted ${SMALL_BLIND}, seat ${1 - buttonSeat} posted ${BIG_BLIND}`;
  return { street: 0, turn: buttonSeat, settled: 0, bets, raise: BIG_BLIND, opened: false, story };
}

/** @type {Game["setup"]} */
export function setup({ options: { hands, stack } }, random) {
  if (!Number.isInteger(hands) || hands < 1 || hands > MOST_HANDS) throw new Error(`the option hands must be from 1 to ${MOST_HANDS}`);
  if (!Number.isInteger(stack) || stack < LEAST_STACK || stack > MOST_STACK) {
    throw new Error(`the option stack must be from ${LEAST_STACK} to ${MOST_STACK}`);
  }
  const deals = Array.from({ length: hands }, () => random.shuffle([...DECK]).slice(0, 9).join(" "));
  return { deals, stack, scores: [0, 0], stories: [], ending: null, table: postBlinds(0) };
}

/** @type {Game["waiting"]} */
export const waiting = ({ table }) => (table ? [table.turn] : []);

/** @type {Game["view"]} */
export function view(state, you) {
  const { deals, stack, scores, ending, table } = state;
  const stories = state.stories.map((story, hand) => (you === null ? story : `Your cards: ${reveal(deals[hand], 0, [you]).holes[you]}\n${story}`));
  const previous = ending && { ...ending, ...reveal(deals[handIndex(state) - 1], ending.street, ending.folder === null ? SEATS : [you]) };
  const current = table && { ...table, ...reveal(deals[handIndex(state)], table.street, [you]) };
  return { you, hands: deals.length, stack, scores, stories, previous, table: current };
}

/** A range is shorter than a list of every raise. The referee refuses a move that does not fit. @type {Game["schema"]} */
export function schema(view) {
  const [plain, range] = [{ type: "string", enum: plainMoves(tableOf(view)) }, raiseRange(view)];
  const description = isUnbet(tableOf(view)) ? "Bet" : "Raise to";
  return range ? { anyOf: [plain, { type: "integer", description, minimum: range.least, maximum: range.most }] } : plain;
}

/** A seat that gave no move risks no more chips. @type {Game["fallback"]} */
export const fallback = (view) => plainMoves(tableOf(view))[0];

/** @type {Game["apply"]} */
export function apply(state, moves) {
  const table = tableOf(state);
  const [seat, other] = [table.turn, 1 - table.turn];
  const move = moves[seat];
  const deed = typeof move === "number" ? `${isUnbet(table) ? "bet" : "raised to"} ${move}` : `${move}ed`;
  table.story += `${table.story.endsWith(":") ? "" : ","} seat ${seat} ${deed}`;
  if (move === "fold") return endHand(state, other, seat);

  table.bets[seat] = typeof move === "number" ? move : table.bets[other];
  if (table.opened && table.bets[seat] === table.bets[other]) return endStreet(state);
  table.raise = Math.max(table.raise, table.bets[seat] - table.bets[other]);
  table.opened = true;
  table.turn = other;
  return state;
}

/** @param {State} state @returns {State} */
function endStreet(state) {
  const table = tableOf(state);
  const [street, settled] = [table.street + 1, table.settled + table.bets[0]];
  if (street > RIVER || settled === state.stack) return showDown(state);
  const story = `${table.story}\n${STREETS[street]} (${reveal(state.deals[handIndex(state)], street, []).board}):`;
  return { ...state, table: { street, turn: 1 - button(state), settled, bets: [0, 0], raise: BIG_BLIND, opened: false, story } };
}

/** @param {State} state */
function showDown(state) {
  const cards = reveal(state.deals[handIndex(state)], RIVER, SEATS);
  const shown = SEATS.map((seat) => `seat ${seat} showed ${cards.holes[seat]} for ${bestFive(cardsOf(cards, seat))[0]}`);
  tableOf(state).story += `\nShowdown (${cards.board}): ${shown.join(", ")}`;
  const [first, second] = SEATS.map((seat) => strength(cardsOf(cards, seat)));
  return endHand(state, first === second ? null : first > second ? 0 : 1, null);
}

/**
 * The winner gains what the loser put in.
 * @param {State} state
 * @param {number | null} winner
 * @param {number | null} folder
 */
function endHand(state, winner, folder) {
  const { street, settled, bets, story } = tableOf(state);
  const stake = settled + Math.min(...bets);
  const gains = SEATS.map((seat) => (winner === null ? 0 : seat === winner ? stake : -stake));
  state.scores = SEATS.map((seat) => state.scores[seat] + gains[seat]);
  state.stories.push(`${story}\nResult: ${winner === null ? "the pot was split" : `seat ${winner} gained ${stake}`}`);
  state.ending = { street: folder === null ? RIVER : street, folder, gains };
  state.table = handIndex(state) < state.deals.length ? postBlinds(button(state)) : null;
  return state;
}

/** @type {Game["result"]} */
export function result({ table, scores, deals }) {
  if (table) return null;
  const lead = Math.max(...scores);
  const standing = lead === 0 ? "the players are even" : `seat ${scores.indexOf(lead)} is up ${counted(lead, "chip")}`;
  return { scores, summary: `After ${counted(deals.length, "hand")}, ${standing}.` };
}

// Words and pictures

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} chips */
const signed = (chips) => (chips > 0 ? `+${chips}` : String(chips));

/** @param {View} view @param {number} seat */
const chipsLeft = (view, seat) => view.stack - tableOf(view).settled - tableOf(view).bets[seat];

/** @param {View} view */
function tellChoices(view) {
  const [table, range] = [tableOf(view), raiseRange(view)];
  const plain = toCall(table) > 0 ? `You may "fold", or "call" for ${toCall(table)} more.` : 'You may "check".';
  if (!range) return plain;
  const totals = range.least === range.most ? `the number ${range.most}` : `a number from ${range.least} to ${range.most}`;
  return `${plain} To ${isUnbet(table) ? "bet" : "raise"}, give your new total for this street as ${totals}. A total of ${range.most} is all in.`;
}

/** @type {Game["prompt"]} */
export function prompt(view) {
  const table = tableOf(view);
  const [you, other] = [table.turn, 1 - table.turn];
  /** @param {string} story */
  const retell = (story) => story.replaceAll(`seat ${you}`, "you").replaceAll(`seat ${other}`, "your opponent");
  const earlier = view.stories.map((story, hand) => `Hand ${hand + 1} (finished)\n${story}\n\n`);
  return `${retell(earlier.join(""))}Hand ${handIndex(view) + 1} of ${view.hands} (in play)
Your score from finished hands: ${signed(view.scores[you])}
${you === button(view) ? "You have" : "Your opponent has"} the button.
${retell(table.story)}${table.story.endsWith(":") ? " no action yet" : ""}

Your cards: ${table.holes[you]}
Shared cards: ${table.board || "none yet"}
Pot, with this street's bets: ${pot(table)}
Put in on this street: you ${table.bets[you]}, your opponent ${table.bets[other]}
Chips left: you ${chipsLeft(view, you)}, your opponent ${chipsLeft(view, other)}

It is your turn. ${tellChoices(view)}`;
}

/** @type {Game["describe"]} */
export function describe(view, move) {
  if (move === "call") return `calls ${toCall(tableOf(view))}`;
  if (typeof move === "string") return `${move}s`;
  return `${isUnbet(tableOf(view)) ? "bets" : "raises to"} ${move}${move === raiseRange(view)?.most ? ", all in" : ""}`;
}

/**
 * Cards that are missing lie face down.
 * @param {string | null} text
 * @param {number} count
 * @param {string[]} lit
 * @returns {Gyoji.Block}
 */
function drawCards(text, count, lit = []) {
  const cards = Array.from({ length: count }, (_, index) => split(text)[index] ?? null);
  return { type: "cards", cards, highlight: [...cards.keys()].filter((index) => lit.includes(cards[index] ?? "")) };
}

/** @param {View} view @param {Table & Cards} table @returns {Gyoji.Picture} */
function drawTable(view, table) {
  /** @type {Gyoji.Block[]} */
  const seats = SEATS.map((seat) => {
    const note = `${seat === button(view) ? "button" : "big blind"}, match ${signed(view.scores[seat])}`;
    const text = `Bet ${table.bets[seat]}, stack ${chipsLeft(view, seat)}`;
    return { type: "seat", seat, note, active: seat === table.turn, blocks: [drawCards(table.holes[seat], 2), { type: "text", text }] };
  });
  return [
    { type: "text", size: "large", text: `Hand ${handIndex(view) + 1} of ${view.hands}: ${STREETS[table.street].toLowerCase()}, pot ${pot(table)}` },
    drawCards(table.board, 5),
    { type: "row", blocks: seats },
  ];
}

/**
 * A hand that has ended. At a showdown the winning five cards are lit.
 * @param {View} view
 * @param {Ending & Cards} hand
 * @returns {Gyoji.Picture}
 */
function drawEnding(view, hand) {
  const best = hand.folder === null ? SEATS.map((seat) => bestFive(cardsOf(hand, seat))) : [];
  const lit = best.flatMap(([, five], seat) => (hand.gains[seat] >= 0 ? five : []));
  /** @type {Gyoji.Block[]} */
  const seats = SEATS.map((seat) => {
    const deed = hand.folder === null ? `Shows ${best[seat][0]}` : seat === hand.folder ? "Folds" : "Takes the pot";
    const text = `${deed}: ${signed(hand.gains[seat])}`;
    return { type: "seat", seat, note: `match ${signed(view.scores[seat])}`, blocks: [drawCards(hand.holes[seat], 2, lit), { type: "text", text }] };
  });
  return [
    { type: "text", size: "large", text: `Hand ${handIndex(view)} of ${view.hands}: ${hand.folder === null ? "showdown" : "won by a fold"}` },
    drawCards(hand.board, 5, lit),
    { type: "row", blocks: seats },
  ];
}

/** The move that ends a hand also deals the next, so both are shown until someone acts. @type {Game["draw"]} */
export function draw(view) {
  const { previous, table } = view;
  const isBetweenHands = !table || (table.street === 0 && !table.opened);
  return [...(previous && isBetweenHands ? drawEnding(view, previous) : []), ...(table ? drawTable(view, table) : [])];
}

// The bots

/**
 * The share of the pot that these cards win against any two, over 60 imagined deals.
 * @param {Table & Cards} table
 * @param {Gyoji.Random} random
 */
function equity(table, random) {
  const [mine, board] = [split(table.holes[table.turn]), split(table.board)];
  const unseen = DECK.filter((card) => !mine.includes(card) && !board.includes(card));
  let share = 0;
  for (let deal = 0; deal < 60; deal++) {
    const deck = [...unseen];
    const take = () => deck.splice(random.below(deck.length), 1)[0];
    const shared = [...board, ...Array.from({ length: 5 - board.length }, take)];
    share += (1 + Math.sign(strength([...mine, ...shared]) - strength([take(), take(), ...shared]))) / 2;
  }
  return share / 60;
}

/** Bets or raises by a share of the pot, as nearly as the rules allow. @param {View} view @param {number} share */
function raiseBy(view, share) {
  const [table, range] = [tableOf(view), raiseRange(view)];
  if (!range) return "call";
  const total = Math.max(...table.bets) + Math.round(share * (pot(table) + toCall(table)));
  return Math.min(Math.max(total, range.least), range.most);
}

/** @type {Game["bots"]} */
export const bots = {
  /** Draws the kind of move, and then a size near the pot. Without this, `bot:random` would play `fallback`. */
  random(view, random) {
    const plain = plainMoves(tableOf(view));
    return plain[random.below(plain.length + 1)] ?? raiseBy(view, (1 + random.below(4)) / 3);
  },
  /** Raises with a good hand, and calls when the pot pays for the risk. */
  odds(view, random) {
    const table = tableOf(view);
    const [share, price] = [equity(table, random), toCall(table)];
    if (share > (price > BIG_BLIND ? 0.75 : 0.55)) return raiseBy(view, share);
    if (price === 0) return "check";
    return share > price / (pot(table) + price) + 0.1 ? "call" : "fold";
  },
};
