// @ts-check
/// <reference path="gyoji.d.ts" />

// The iterated prisoner's dilemma: both seats move at once, and a move can be free text.

/** @typedef {{ rounds: number, talk: number }} Options `talk` is the longest message. At 0 there is no talk. */
/**
 * @typedef {object} History
 * @property {string[][]} messages For each round, what each seat said.
 * @property {string[]} choices For each round, a letter for each seat: "CD" if only seat 1 defected.
 */
/** @typedef {Options & History} State */
/** @typedef {State & { you: number | null }} View */
/** @typedef {Gyoji.Game<State, View, string, Options>} Game */

const [MOST_ROUNDS, LONGEST_TALK] = [50, 500];
const SEATS = [0, 1];
const CHOICES = ["cooperate", "defect"];
/** @type {Record<string, number[]>} */
const POINTS = { CC: [3, 3], CD: [0, 5], DC: [5, 0], DD: [1, 1] };
/** @type {Record<string, string>} */
const DID = { C: "cooperated", D: "defected" };

/** @type {Game["info"]} */
export const info = {
  name: "prisoners-dilemma",
  title: "Prisoner's Dilemma",
  seats: [2, 2],
  public: true,
  options: { rounds: 10, talk: 200 },
  turns: 2 * MOST_ROUNDS,
  rules: `Two players play a fixed number of rounds, which both know. A round has two steps.
1. Talk, unless this game is played without it. Both players write one message at the same time, and then each reads the other's. Messages are not binding.
2. Choice. Both players choose "cooperate" or "defect" at the same time, and then both choices are shown.
If both cooperate, each gets 3 points. If both defect, each gets 1 point. If only one defects, that player gets 5 points and the other gets 0.
Your score is the sum of your own points over all rounds. A higher score is better.`,
};

// The rules

/** @param {State} state */
const isOver = (state) => state.choices.length === state.rounds;

/** @param {State} state */
const isTalking = (state) => state.talk > 0 && state.messages.length === state.choices.length;

/** @param {State} state */
const scores = (state) => SEATS.map((seat) => state.choices.reduce((sum, pair) => sum + POINTS[pair][seat], 0));

/** @type {Game["setup"]} */
export function setup({ options: { rounds, talk } }) {
  if (!Number.isInteger(rounds) || rounds < 1 || rounds > MOST_ROUNDS) throw new Error(`the option rounds must be from 1 to ${MOST_ROUNDS}`);
  if (!Number.isInteger(talk) || talk < 0 || talk > LONGEST_TALK) throw new Error(`the option talk must be from 0 to ${LONGEST_TALK}`);
  return { rounds, talk, messages: [], choices: [] };
}

/** The referee asks both at once, and shows neither the other's move. @type {Game["waiting"]} */
export const waiting = () => SEATS;

/** @type {Game["view"]} */
export const view = (state, you) => ({ ...state, you });

/** Messages cannot be listed, so this game has a schema in place of `moves`. @type {Game["schema"]} */
export const schema = (view) => (isTalking(view) ? { type: "string", maxLength: view.talk } : { type: "string", enum: CHOICES });

/** A seat that gave no move says nothing, and chooses by lot. @type {Game["fallback"]} */
export const fallback = (view, random) => (isTalking(view) ? "" : CHOICES[random.below(2)]);

/** @type {Game["apply"]} */
export function apply(state, moves) {
  if (isTalking(state)) state.messages.push(moves.map(String));
  else state.choices.push(moves.map((choice) => (choice === "cooperate" ? "C" : "D")).join(""));
  return state;
}

/** @type {Game["result"]} */
export function result(state) {
  if (!isOver(state)) return null;
  const [first, second] = SEATS.map((seat) => state.choices.filter((pair) => pair[seat] === "C").length);
  return { scores: scores(state), summary: `Seat 0 cooperated in ${first} of ${state.rounds} rounds, and seat 1 in ${second}.` };
}

// Words and pictures

/**
 * What has happened in a round. Messages are quoted as JSON, so that none can pass for the game's own words.
 * @param {View} view
 * @param {number} round
 */
function tellRound(view, round) {
  const [you, said, pair] = [Number(view.you), view.messages[round], view.choices[round]];
  const lines = [`Round ${round + 1}`];
  if (said) lines.push(`You said: ${JSON.stringify(said[you])}`, `The other player said: ${JSON.stringify(said[1 - you])}`);
  if (pair) lines.push(`You ${DID[pair[you]]} and got ${POINTS[pair][you]}. The other player ${DID[pair[1 - you]]} and got ${POINTS[pair][1 - you]}.`);
  return lines.join("\n  ");
}

/** @type {Game["prompt"]} */
export function prompt(view) {
  const [you, points] = [Number(view.you), scores(view)];
  const begun = Math.max(view.messages.length, view.choices.length);
  const request = isTalking(view)
    ? `This is the talk step. Your move is your message to the other player: a string of at most ${view.talk} characters, or "" to say nothing. You will choose afterwards.`
    : "This is the choice step.";
  return [
    ...Array.from({ length: begun }, (_, round) => tellRound(view, round)),
    `It is round ${view.choices.length + 1} of ${view.rounds}. Your score is ${points[you]}, and the other player's is ${points[1 - you]}.`,
    request,
  ].join("\n\n");
}

/** @type {Game["describe"]} */
export function describe(view, move) {
  if (!isTalking(view)) return `${move}s`;
  return move === "" ? "says nothing" : "sends a message";
}

/**
 * A row of a seat's choices, with the latest one lit.
 * @param {View} view
 * @param {number} seat
 * @param {number[]} rounds
 * @returns {Gyoji.Block}
 */
function drawSeat(view, seat, rounds) {
  /** @type {(Gyoji.Cell | null)[]} */
  const cells = rounds.map((round) => {
    const text = view.choices[round]?.[seat];
    return text ? { text, color: "white", fill: text === "C" ? "green" : "red", highlight: round === view.choices.length - 1 } : null;
  });
  const columnLabels = rounds.map((round) => String(round + 1));
  return { type: "seat", seat, note: `score ${scores(view)[seat]}`, blocks: [{ type: "grid", cells: [cells], columnLabels }] };
}

/** Shows ten rounds at most, and the latest talk. @type {Game["draw"]} */
export function draw(view) {
  const first = Math.max(0, view.choices.length - 10);
  const rounds = Array.from({ length: Math.min(10, view.rounds) }, (_, index) => first + index);
  const step = `Round ${view.choices.length + 1} of ${view.rounds}: ${isTalking(view) ? "talk" : "choice"}`;
  /** @type {Gyoji.Block[]} */
  const talk = (view.messages.at(-1) ?? []).flatMap((text, seat) => (text === "" ? [] : [{ type: "speech", seat, text }]));
  if (talk.length > 0) talk.unshift({ type: "text", size: "small", text: `Said in round ${view.messages.length}:` });
  return [
    { type: "text", size: "large", text: isOver(view) ? "Final scores" : step },
    { type: "row", blocks: SEATS.map((seat) => drawSeat(view, seat, rounds)) },
    { type: "text", size: "small", text: "C is cooperate, and D is defect." },
    ...talk,
  ];
}

// The bots

/**
 * A bot that announces its plan and keeps to it.
 * @param {string} plan
 * @param {(theirChoices: string[]) => boolean} defects
 * @returns {Game["bots"][string]}
 */
const honestBot = (plan, defects) => (view) => {
  if (isTalking(view)) return plan.length <= view.talk ? plan : "";
  return defects(view.choices.map((pair) => pair[1 - Number(view.you)])) ? "defect" : "cooperate";
};

/** @type {Game["bots"]} */
export const bots = {
  retaliator: honestBot("I cooperate, but I answer each defection with two.", (theirs) => theirs.slice(-2).includes("D")),
  grudger: honestBot("I cooperate until you defect, and then never again.", (theirs) => theirs.includes("D")),
  defector: honestBot("I always defect.", () => true),
};
