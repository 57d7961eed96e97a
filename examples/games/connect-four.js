// @ts-check
/// <reference path="gyoji.d.ts" />

// Connect Four: a game with no secrets and no chance, played on a grid.

/**
 * @typedef {object} State
 * @property {string} board A mark for each cell, row by row from the top left.
 * @property {string} history A digit for each move: the column that was played.
 * @property {number[] | null} line The four cells that won the game.
 */
/** @typedef {State & { you: number | null }} View */
/** @typedef {Gyoji.Game<State, View, number>} Game */

const [WIDTH, HEIGHT] = [7, 6];
const COLUMNS = [1, 2, 3, 4, 5, 6, 7];
const CELLS = Array.from({ length: WIDTH * HEIGHT }, (_, cell) => cell);
const EMPTY = ".";
const MARKS = ["R", "Y"];
const NAMES = ["Red", "Yellow"];

/** Every line of four on the board. Tables like this are made once, when the module loads. */
const LINES = CELLS.flatMap((cell) => {
  const [row, column] = [Math.floor(cell / WIDTH), cell % WIDTH];
  return [[0, 1], [1, 0], [1, 1], [1, -1]]
    .filter(([down, right]) => row + 3 * down < HEIGHT && column + 3 * right >= 0 && column + 3 * right < WIDTH)
    .map(([down, right]) => [0, 1, 2, 3].map((step) => cell + step * (down * WIDTH + right)));
});
const LINES_THROUGH = CELLS.map((cell) => LINES.filter((line) => line.includes(cell)));

/** @type {Game["info"]} */
export const info = {
  name: "connect-four",
  title: "Connect Four",
  seats: [2, 2],
  public: true,
  turns: WIDTH * HEIGHT,
  rules: `Connect Four is played on an upright board of 7 columns and 6 rows. Red (seat 0) moves first, and then Red and Yellow (seat 1) take turns.
On your turn, drop one disc into a column that is not full. It falls to the lowest empty cell of that column.
The first player with four of their own discs next to each other in a straight line (horizontal, vertical or diagonal) wins. If the board fills with no such line, the game is a draw.
A win scores 1, a draw 0 and a loss -1.
A move is the number of a column, from 1 (left) to 7 (right).`,
};

// The rules

/** @param {State} state */
const seatToMove = (state) => state.history.length % 2;

/** @param {State} state */
const isOver = (state) => state.line !== null || state.history.length === CELLS.length;

/**
 * The cell where a disc would land. It is negative if the column is full.
 * @param {ArrayLike<string>} board
 * @param {number} column
 */
function landing(board, column) {
  let cell = (HEIGHT - 1) * WIDTH + column - 1;
  while (cell >= 0 && board[cell] !== EMPTY) cell -= WIDTH;
  return cell;
}

/**
 * The line of four that the disc in this cell is part of, if any.
 * @param {ArrayLike<string>} board
 * @param {number} cell
 */
function lineThrough(board, cell) {
  const mark = board[cell];
  for (const line of LINES_THROUGH[cell]) {
    if (board[line[0]] === mark && board[line[1]] === mark && board[line[2]] === mark && board[line[3]] === mark) return line;
  }
  return null;
}

/** @type {Game["setup"]} */
export const setup = () => ({ board: EMPTY.repeat(CELLS.length), history: "", line: null });

/** @type {Game["waiting"]} */
export const waiting = (state) => [seatToMove(state)];

/** @type {Game["view"]} */
export const view = (state, you) => ({ ...state, you });

/** @type {Game["moves"]} */
export const moves = ({ board }) => COLUMNS.filter((column) => board[column - 1] === EMPTY);

/** @type {Game["apply"]} */
export function apply(state, moves) {
  const seat = seatToMove(state);
  const column = Number(moves[seat]);
  const cell = landing(state.board, column);
  const board = state.board.slice(0, cell) + MARKS[seat] + state.board.slice(cell + 1);
  return { board, history: state.history + column, line: lineThrough(board, cell) };
}

/** @type {Game["result"]} */
export function result(state) {
  if (!isOver(state)) return null;
  if (state.line === null) return { scores: [0, 0], summary: "The board is full, with no line of four." };
  const winner = 1 - seatToMove(state);
  return { scores: winner === 0 ? [1, -1] : [-1, 1], summary: `${NAMES[winner]} connects four.` };
}

// Words and pictures

/** @template T @param {T[]} cells */
const inRows = (cells) => Array.from({ length: HEIGHT }, (_, row) => cells.slice(row * WIDTH, (row + 1) * WIDTH));

/** @type {Game["prompt"]} */
export function prompt(view) {
  const you = seatToMove(view);
  const history = [...view.history].map((column, turn) => MARKS[turn % 2] + column);
  return `You are ${NAMES[you]} (${MARKS[you]}). Your opponent is ${NAMES[1 - you]} (${MARKS[1 - you]}).

The board, with the top row first and "${EMPTY}" for an empty cell:
${[COLUMNS, ...inRows([...view.board])].map((row) => row.join(" ")).join("\n")}

Moves so far, each as the player and the column: ${history.join(" ") || "none"}

It is your turn.`;
}

/** @type {Game["describe"]} */
export const describe = (_view, column) => `drops a disc in column ${column}`;

/** The winning line, or else the disc that was dropped last. @param {View} view */
function litCells({ board, history, line }) {
  if (history === "") return [];
  return line ?? [landing(board, Number(history.at(-1))) + WIDTH];
}

/** Any cell of a column picks that column. @param {View} view @returns {Gyoji.Grid["picks"]} */
function picks(view) {
  if (isOver(view) || view.you !== seatToMove(view)) return [];
  return moves(view).flatMap((move) => Array.from({ length: HEIGHT }, (_, row) => ({ cells: [[row, move - 1]], move })));
}

/** @type {Game["draw"]} */
export function draw(view) {
  const lit = litCells(view);
  /** @type {(Gyoji.Cell | null)[]} */
  const cells = [...view.board].map((mark, cell) =>
    mark === EMPTY ? null : { piece: "disc", color: mark === MARKS[0] ? "red" : "yellow", highlight: lit.includes(cell) },
  );
  return [
    { type: "row", blocks: NAMES.map((note, seat) => ({ type: "seat", seat, note, active: !isOver(view) && seat === seatToMove(view) })) },
    { type: "grid", style: "holes", cells: inRows(cells), columnLabels: COLUMNS.map(String), picks: picks(view) },
  ];
}

// The bot

const WIN = 1000;
const CENTER_FIRST = [4, 3, 5, 2, 6, 1, 7];

/**
 * What a drop is worth to the seat that makes it, if both then play their best for `depth` more moves.
 * Short of a win, a cell is worth the number of lines through it.
 * The search stops early once it is clear that the worth is at most `floor`, or at least `ceiling`.
 * @param {string[]} board
 * @param {number} cell
 * @param {number} seat
 * @param {number} depth
 * @returns {number}
 */
function worth(board, cell, seat, depth, floor = -Infinity, ceiling = Infinity) {
  board[cell] = MARKS[seat];
  const wins = lineThrough(board, cell) !== null;
  const gain = wins ? WIN * (depth + 1) : LINES_THROUGH[cell].length;
  const replies = wins || depth === 0 ? [] : openCells(board);
  let least = replies.length === 0 ? gain : ceiling;
  for (const reply of replies) {
    least = Math.min(least, gain - worth(board, reply, 1 - seat, depth - 1, gain - least, gain - floor));
    if (least <= floor) break;
  }
  board[cell] = EMPTY;
  return least;
}

/** @param {string[]} board */
const openCells = (board) => CENTER_FIRST.map((column) => landing(board, column)).filter((cell) => cell >= 0);

/** @type {Game["bots"]} */
export const bots = {
  /** Looks four moves ahead, and chooses by lot among equals. */
  lookahead(view, random) {
    const board = [...view.board];
    let best = { column: 0, worth: -Infinity };
    for (const column of random.shuffle(moves(view))) {
      const found = worth(board, landing(board, column), seatToMove(view), 3, best.worth);
      if (found > best.worth) best = { column, worth: found };
    }
    return best.column;
  },
};
