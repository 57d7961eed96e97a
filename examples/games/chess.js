// @ts-check
/// <reference path="gyoji.d.ts" />

// Chess. Finding the legal moves is the costly part, so `apply` does it once and keeps them in the state.

/**
 * @typedef {object} State
 * @property {string} fen The position, in Forsyth-Edwards Notation.
 * @property {string} san The legal moves in standard algebraic notation, with spaces between.
 * @property {string} uci The same moves in the same order, written like "e2e4".
 * @property {string} history The moves so far, numbered.
 * @property {string} last The last move, written like "e2e4".
 * @property {string} seen The positions since the last capture or pawn move, with commas between.
 * @property {number} pliesLeft How many more moves, by either side, the game may last.
 * @property {{ winner: number | null, summary: string } | null} end
 */
/** @typedef {Omit<State, "seen"> & { you: number | null }} View */
/** @typedef {Gyoji.Game<State, View, string, { fen: string, moves: number }>} Game */
/**
 * A FEN that has been read. Squares are numbered from 0 (a8) to 63 (h1), and White's pieces are capitals.
 * @typedef {object} Position
 * @property {string[]} board
 * @property {number} side The seat to move.
 * @property {string} castling The rights that remain, of "KQkq".
 * @property {number} passant The square that a pawn has just passed over, or -1.
 * @property {number} clock Moves by either side since the last capture or pawn move.
 * @property {number} number
 */
/** @typedef {{ from: number, to: number, promotion?: string }} Move A promotion is one of "qrbn". */

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const MOST_MOVES = 1000;
const [WHITE, BLACK] = [0, 1];
const NAMES = ["White", "Black"];

/** @type {Game["info"]} */
export const info = {
  name: "chess",
  title: "Chess",
  seats: [2, 2],
  public: true,
  options: { fen: START, moves: MOST_MOVES },
  turns: 2 * MOST_MOVES,
  rules: `This is standard chess, with castling, en passant and promotion. Seat 0 is White and seat 1 is Black. You win by checkmate.
The game is drawn at once, with no claim needed, by stalemate, by the third occurrence of a position, by fifty moves of each side with no capture or pawn move, when too little material is left for any checkmate, or at the game's limit of moves. You cannot resign or offer a draw.
A win scores 1, a draw 0 and a loss -1.
A move is a string in standard algebraic notation, such as "e4", "Nbd2", "exd5", "O-O" or "e8=Q+". The + or # may be left out. UCI notation, such as "e2e4", "e1g1" or "e7e8q", is accepted too.`,
};

// The board. These tables are made once, when the module loads.

const EMPTY = ".";
const FILES = "abcdefgh";
const SQUARES = Array.from({ length: 64 }, (_, square) => FILES[square % 8] + (8 - Math.floor(square / 8)));
const PIECES = ["KQRBNP", "kqrbnp"].map(([king, queen, rook, bishop, knight, pawn]) => ({ king, queen, rook, bishop, knight, pawn }));
/** The side that a piece belongs to. */
const SIDE = Object.fromEntries(PIECES.flatMap((pieces, side) => Object.values(pieces).map((piece) => [piece, side])));
/** A piece's small letter, whichever side it belongs to. */
const KIND = Object.fromEntries(Object.keys(SIDE).map((piece) => [piece, piece.toLowerCase()]));
const FORWARD = [-8, 8];
const PAWN_RANKS = ["2", "7"];

/** @param {number} square */
const rowOf = (square) => Math.floor(square / 8);

/** @param {string} name */
const at = (name) => SQUARES.indexOf(name);

/**
 * For each square, the squares along each direction, nearest first.
 * @param {number[][]} directions
 * @param {number} reach
 */
function rays(directions, reach) {
  return SQUARES.map((_, square) =>
    directions.flatMap(([down, right]) => {
      const ray = [];
      let [row, column] = [rowOf(square) + down, (square % 8) + right];
      for (; ray.length < reach && row >= 0 && row < 8 && column >= 0 && column < 8; row += down, column += right) ray.push(8 * row + column);
      return ray.length > 0 ? [ray] : [];
    }),
  );
}

const STRAIGHT = [[-1, 0], [1, 0], [0, -1], [0, 1]];
const DIAGONAL = [[-1, -1], [-1, 1], [1, -1], [1, 1]];
const JUMPS = [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];
/** @type {Record<string, number[][][]>} */
const RAYS = {
  k: rays([...STRAIGHT, ...DIAGONAL], 1),
  q: rays([...STRAIGHT, ...DIAGONAL], 7),
  r: rays(STRAIGHT, 7),
  b: rays(DIAGONAL, 7),
  n: rays(JUMPS, 1),
};
/** For each side and square, the squares that a pawn there attacks. */
const PAWN_ATTACKS = [DIAGONAL.slice(0, 2), DIAGONAL.slice(2)].map((directions) => rays(directions, 1).map((found) => found.flat()));

const CASTLES = [
  { right: "K", side: WHITE, king: at("e1"), to: at("g1"), rook: at("h1"), between: ["f1", "g1"].map(at) },
  { right: "Q", side: WHITE, king: at("e1"), to: at("c1"), rook: at("a1"), between: ["d1", "c1", "b1"].map(at) },
  { right: "k", side: BLACK, king: at("e8"), to: at("g8"), rook: at("h8"), between: ["f8", "g8"].map(at) },
  { right: "q", side: BLACK, king: at("e8"), to: at("c8"), rook: at("a8"), between: ["d8", "c8", "b8"].map(at) },
];

// How the pieces move. The innermost loops use an index, which is quicker in the engine than `for…of`.

/**
 * Whether the first piece along any of the rays is of either kind.
 * @param {string[]} board
 * @param {number[][]} rays
 * @param {string} piece
 */
function meets(board, rays, piece, other = piece) {
  for (let index = 0; index < rays.length; index++) {
    const ray = rays[index];
    let step = 0;
    while (board[ray[step]] === EMPTY && step < ray.length - 1) step++;
    if (board[ray[step]] === piece || board[ray[step]] === other) return true;
  }
  return false;
}

/** The squares along the rays, as far as the first piece on each. @param {string[]} board @param {number[][]} rays */
function inSight(board, rays) {
  const squares = [];
  for (let index = 0; index < rays.length; index++) {
    const ray = rays[index];
    for (let step = 0; step < ray.length; step++) {
      squares.push(ray[step]);
      if (board[ray[step]] !== EMPTY) break;
    }
  }
  return squares;
}

/** @param {string[]} board @param {number} square @param {number} side The attacker. */
function isAttacked(board, square, side) {
  const { king, queen, rook, bishop, knight, pawn } = PIECES[side];
  return (
    meets(board, RAYS.r[square], rook, queen) ||
    meets(board, RAYS.b[square], bishop, queen) ||
    meets(board, RAYS.n[square], knight) ||
    meets(board, RAYS.k[square], king) ||
    PAWN_ATTACKS[1 - side][square].some((from) => board[from] === pawn)
  );
}

/** @param {string[]} board @param {number} side */
const kingOf = (board, side) => board.indexOf(PIECES[side].king);

/** @param {string[]} board @param {number} side */
const isInCheck = (board, side) => isAttacked(board, kingOf(board, side), 1 - side);

/**
 * The squares whose piece, of either side, alone stands between this side's king and an attack.
 * @param {string[]} board
 * @param {number} side
 */
function shields(board, side) {
  const [king, enemy] = [kingOf(board, side), PIECES[1 - side]];
  /** @type {(rays: number[][], piece: string) => number[]} */
  const along = (rays, piece) =>
    rays
      .map((ray) => ray.filter((square) => board[square] !== EMPTY))
      .filter((taken) => board[taken[1]] === piece || board[taken[1]] === enemy.queen)
      .map((taken) => taken[0]);
  return along(RAYS.r[king], enemy.rook).concat(along(RAYS.b[king], enemy.bishop));
}

/** Where a pawn can go. @param {Position} position @param {number} from */
function pawnTargets({ board, side, passant }, from) {
  const one = from + FORWARD[side];
  const two = one + FORWARD[side];
  const targets = PAWN_ATTACKS[side][from].filter((to) => SIDE[board[to]] === 1 - side || to === passant);
  if (board[one] === EMPTY) targets.push(one);
  if (board[one] === EMPTY && board[two] === EMPTY && SQUARES[from][1] === PAWN_RANKS[side]) targets.push(two);
  return targets;
}

/**
 * A piece's moves, whether or not they leave its king in check.
 * @param {Position} position
 * @param {number} from
 * @returns {Move[]}
 */
function movesFrom(position, from) {
  const { board, side } = position;
  const kind = KIND[board[from]];
  const targets = kind === "p" ? pawnTargets(position, from) : inSight(board, RAYS[kind][from]).filter((to) => SIDE[board[to]] !== side);
  const promotes = kind === "p" && SQUARES[from][1] === PAWN_RANKS[1 - side];
  if (promotes) return targets.flatMap((to) => [..."qrbn"].map((promotion) => ({ from, to, promotion })));
  return targets.map((to) => ({ from, to }));
}

/**
 * A king may not castle out of check, or across a square that is attacked.
 * @param {Position} position
 * @returns {Move[]}
 */
function castlingMoves({ board, side, castling }) {
  return CASTLES.filter((castle) => castle.side === side && castling.includes(castle.right))
    .filter(({ between }) => between.every((square) => board[square] === EMPTY))
    .filter(({ king, between }) => !isAttacked(board, king, 1 - side) && !isAttacked(board, between[0], 1 - side))
    .map(({ king, to }) => ({ from: king, to }));
}

/** Trying a move on the board is slow, so it is done only where the answer is not plain. @param {Position} position */
function legalMoves(position) {
  const { board, side, passant } = position;
  const found = castlingMoves(position);
  for (let from = 0; from < 64; from++) if (SIDE[board[from]] === side) found.push(...movesFrom(position, from));
  const king = kingOf(board, side);
  const pinned = shields(board, side);
  // A check can be blocked, or its giver taken, only on these squares.
  const parries = isInCheck(board, side) ? inSight(board, RAYS.q[king]).concat(inSight(board, RAYS.n[king])) : null;
  return found.filter((move) => {
    if (move.from === king || move.to === passant) return isSafe(position, move);
    if (parries) return parries.includes(move.to) && isSafe(position, move);
    return !pinned.includes(move.from) || isSafe(position, move);
  });
}

/** @param {Position} position @param {Move} move */
const isSafe = (position, move) => !isInCheck(boardAfter(position, move), position.side);

/** A king can usually step aside, so that is tried first. @param {Position} position */
function canMove(position) {
  const steps = movesFrom(position, kingOf(position.board, position.side));
  return steps.some((move) => isSafe(position, move)) || legalMoves(position).length > 0;
}

/**
 * Makes a test of whether a move gives check. It too tries only the unusual moves on the board.
 * @param {Position} position
 */
function checkTest(position) {
  const { board, side, passant } = position;
  const [king, unmasking] = [kingOf(board, 1 - side), shields(board, 1 - side)];
  const [r, b, n] = [inSight(board, RAYS.r[king]), inSight(board, RAYS.b[king]), inSight(board, RAYS.n[king])];
  /** The squares from which each kind of piece attacks the king. @type {Record<string, number[]>} */
  const posts = { r, b, n, q: r.concat(b), p: PAWN_ATTACKS[1 - side][king], k: [] };
  return (/** @type {Move} */ move) => {
    const isUnusual = move.promotion || move.to === passant || unmasking.includes(move.from) || castleOf(position, move);
    return isUnusual ? isInCheck(boardAfter(position, move), 1 - side) : posts[KIND[board[move.from]]].includes(move.to);
  };
}

/** @param {Position} position @param {Move} move */
function castleOf({ board }, { from, to }) {
  return KIND[board[from]] === "k" && CASTLES.find((castle) => castle.king === from && castle.to === to);
}

/** @param {Position} position @param {Move} move */
const isEnPassant = ({ board, side, passant }, { from, to }) => to === passant && board[from] === PIECES[side].pawn;

/** @param {Position} position @param {Move} move */
function boardAfter(position, move) {
  const { from, to, promotion } = move;
  const board = position.board.slice();
  board[to] = !promotion ? board[from] : position.side === WHITE ? promotion.toUpperCase() : promotion;
  board[from] = EMPTY;
  if (isEnPassant(position, move)) board[to - FORWARD[position.side]] = EMPTY;
  const castle = castleOf(position, move);
  if (castle) [board[castle.between[0]], board[castle.rook]] = [board[castle.rook], EMPTY];
  return board;
}

/** The castling rights whose king and rook are at home. @param {string[]} board @param {string} castling */
function rightsKept(board, castling) {
  return CASTLES.filter(({ right }) => castling.includes(right))
    .filter(({ side, king, rook }) => board[king] === PIECES[side].king && board[rook] === PIECES[side].rook)
    .map(({ right }) => right)
    .join("");
}

/** @param {Position} position @param {Move} move @returns {Position} */
function after(position, move) {
  const { side, castling, clock, number } = position;
  const board = boardAfter(position, move);
  const isPawn = position.board[move.from] === PIECES[side].pawn;
  return {
    board,
    side: 1 - side,
    castling: rightsKept(board, castling),
    passant: isPawn && Math.abs(move.to - move.from) === 16 ? move.from + FORWARD[side] : -1,
    clock: isPawn || position.board[move.to] !== EMPTY ? 0 : clock + 1,
    number: side === BLACK ? number + 1 : number,
  };
}

// Notation

/** @template T @param {T[]} squares */
const inRows = (squares) => Array.from({ length: 8 }, (_, row) => squares.slice(8 * row, 8 * row + 8));

/** @param {string} fen @returns {Position} */
function readFen(fen) {
  const [rows, side, castling, passant, clock = "0", number = "1"] = fen.split(" ");
  const board = [];
  for (const mark of rows) {
    if (mark in SIDE) board.push(mark);
    else if (mark !== "/") board.push(...EMPTY.repeat(Number(mark)));
  }
  return {
    board,
    side: side === "w" ? WHITE : BLACK,
    castling: castling.replace("-", ""),
    passant: at(passant),
    clock: Number(clock),
    number: Number(number),
  };
}

/** @param {Position} position */
function writeFen({ board, side, castling, passant, clock, number }) {
  const rows = inRows(board).map((row) => row.join("")).join("/").replace(/\.+/g, (gap) => String(gap.length));
  return `${rows} ${"wb"[side]} ${castling || "-"} ${SQUARES[passant] ?? "-"} ${clock} ${number}`;
}

/** @param {string} uci @returns {Move} */
const readUci = (uci) => ({ from: at(uci.slice(0, 2)), to: at(uci.slice(2, 4)), promotion: uci[4] });

/** @param {Move} move */
const writeUci = ({ from, to, promotion }) => SQUARES[from] + SQUARES[to] + (promotion ?? "");

/**
 * As much of a piece's square as tells it from others of its kind that could make the move.
 * @param {string[]} board
 * @param {Move} move
 * @param {Move[]} legal
 */
function origin(board, { from, to }, legal) {
  const name = SQUARES[from];
  const rivals = legal.filter((it) => it.to === to && it.from !== from && board[it.from] === board[from]).map((it) => SQUARES[it.from]);
  if (rivals.length === 0) return "";
  if (rivals.every((rival) => rival[0] !== name[0])) return name[0];
  return rivals.every((rival) => rival[1] !== name[1]) ? name[1] : name;
}

/**
 * Without the sign of check.
 * @param {Position} position
 * @param {Move} move
 * @param {Move[]} legal The legal moves to the same square.
 */
function writeSan(position, move, legal) {
  const { from, to, promotion } = move;
  const kind = KIND[position.board[from]];
  const takes = position.board[to] !== EMPTY || (kind === "p" && to === position.passant) ? "x" : "";
  if (kind === "p") return (takes && SQUARES[from][0] + takes) + SQUARES[to] + (promotion ? `=${promotion.toUpperCase()}` : "");
  if (kind === "k" && castleOf(position, move)) return to > from ? "O-O" : "O-O-O";
  return kind.toUpperCase() + (legal.length > 1 ? origin(position.board, move, legal) : "") + takes + SQUARES[to];
}

/** @param {Position} position @param {Move[]} legal */
function writeAllSan(position, legal) {
  /** @type {Record<number, Move[]>} */
  const byTarget = {};
  legal.forEach((move) => (byTarget[move.to] ??= []).push(move));
  const givesCheck = checkTest(position);
  /** @param {Move} move */
  const sign = (move) => (!givesCheck(move) ? "" : canMove(after(position, move)) ? "+" : "#");
  return legal.map((move) => writeSan(position, move, byTarget[move.to]) + sign(move)).join(" ");
}

/** @param {string} text */
const words = (text) => (text === "" ? [] : text.split(" "));

/** The legal move that the text names, in both notations. @param {State | View} game @param {unknown} text */
function findMove(game, text) {
  if (typeof text !== "string") return null;
  const [sans, ucis] = [words(game.san), words(game.uci)];
  const bare = text.endsWith("+") || text.endsWith("#") ? text.slice(0, -1) : text;
  const index = Math.max(ucis.indexOf(text), sans.indexOf(bare), sans.indexOf(`${bare}+`), sans.indexOf(`${bare}#`));
  return index < 0 ? null : { san: sans[index], uci: ucis[index] };
}

// The game

/**
 * No mate is possible with one knight alone, or with only bishops that are all on one colour.
 * @param {string[]} board
 */
function lacksMaterial(board) {
  if (/[pqr]/i.test(board.join(""))) return false;
  const minors = [...board.keys()].filter((square) => "BNbn".includes(board[square]));
  const shades = new Set(minors.map((square) => (square + rowOf(square)) % 2));
  return minors.length <= 1 || (shades.size === 1 && minors.every((square) => "Bb".includes(board[square])));
}

/** @param {Position} position @param {{ isStuck: boolean, occurrences: number, pliesLeft: number }} facts @returns {State["end"]} */
function ending({ board, side, clock }, { isStuck, occurrences, pliesLeft }) {
  /** @param {string} reason */
  const drawn = (reason) => ({ winner: null, summary: `Drawn by ${reason}.` });
  if (isStuck) return isInCheck(board, side) ? { winner: 1 - side, summary: `${NAMES[1 - side]} gives checkmate.` } : drawn("stalemate");
  if (lacksMaterial(board)) return drawn("insufficient material");
  if (occurrences >= 3) return drawn("threefold repetition");
  if (clock >= 100) return drawn("the fifty-move rule");
  return pliesLeft === 0 ? drawn("the limit of moves") : null;
}

/**
 * The state on reaching a position.
 * @param {Position} position
 * @param {Pick<State, "history" | "last" | "seen" | "pliesLeft">} past
 * @returns {State}
 */
function reach(position, { history, last, seen, pliesLeft }) {
  const legal = legalMoves(position);
  // For repetition, the square that a pawn passed over matters only if it can be taken there.
  const fen = writeFen(legal.some((move) => isEnPassant(position, move)) ? position : { ...position, passant: -1 });
  const key = fen.split(" ", 4).join(" ");
  seen = position.clock === 0 ? key : `${seen},${key}`;
  const occurrences = seen.split(",").filter((it) => it === key).length;
  const end = ending(position, { isStuck: legal.length === 0, occurrences, pliesLeft });
  const playable = end ? [] : legal;
  return { fen, san: writeAllSan(position, playable), uci: playable.map(writeUci).join(" "), history, last, seen, pliesLeft, end };
}

const FEN = /^([1-8kqrbnpKQRBNP]{1,8}\/){7}[1-8kqrbnpKQRBNP]{1,8} [wb] (-|(?=\w)K?Q?k?q?) (-|[a-h][36])( \d{1,3} \d{1,4})?$/;

/** Why a game cannot start from this FEN, if it cannot. @param {string} fen */
function faultIn(fen) {
  if (!FEN.test(fen)) return "is not a FEN";
  const { board, side, castling, passant } = readFen(fen);
  const rows = fen.split(" ")[0].replace(/\d/g, (gap) => EMPTY.repeat(Number(gap))).split("/");
  if (rows.some((row) => row.length !== 8)) return "needs eight squares in each rank";
  if (PIECES.some(({ king }) => board.filter((piece) => piece === king).length !== 1)) return "needs one king for each side";
  if (/p/i.test(rows[0] + rows[7])) return "has a pawn on the first or last rank";
  if (isInCheck(board, 1 - side)) return "leaves the side that just moved in check";
  if (rightsKept(board, castling) !== castling) return "allows castling with a king or rook that has moved";
  const trail = [-1, 0, 1].map((step) => board[passant + step * FORWARD[side]]).join("");
  const hasJustPassed = rowOf(passant) === (side === WHITE ? 2 : 5) && trail === PIECES[1 - side].pawn + EMPTY + EMPTY;
  return passant < 0 || hasJustPassed ? null : "has an en passant square that no pawn has just passed";
}

/** @param {State | View} game */
const seatToMove = ({ fen }) => (fen.includes(" w ") ? WHITE : BLACK);

/** @type {Game["setup"]} */
export function setup({ options: { fen, moves } }) {
  if (!Number.isInteger(moves) || moves < 1 || moves > MOST_MOVES) throw new Error(`the option moves must be from 1 to ${MOST_MOVES}`);
  const fault = typeof fen === "string" ? faultIn(fen) : "is not a FEN";
  if (fault) throw new Error(`the option fen ${fault}`);
  const state = reach(readFen(fen), { history: "", last: "", seen: "", pliesLeft: 2 * moves });
  if (state.end) throw new Error(`the option fen is a game that is over. ${state.end.summary}`);
  return state;
}

/** @type {Game["waiting"]} */
export const waiting = (state) => [seatToMove(state)];

/** @type {Game["view"]} */
export const view = ({ fen, san, uci, history, last, pliesLeft, end }, you) => ({ fen, san, uci, history, last, pliesLeft, end, you });

/** @type {Game["moves"]} */
export const moves = (view) => words(view.san).sort();

/** This accepts more spellings of a move than `moves` lists. @type {Game["check"]} */
export function check(view, move) {
  if (findMove(view, move)) return null;
  const { board, side } = readFen(view.fen);
  return `${isInCheck(board, side) ? "you are in check, and " : ""}the legal moves are ${moves(view).join(", ")}`;
}

/** A move that has passed `check`. @param {State | View} game @param {string | null} text */
const checkedMove = (game, text) => /** @type {{ san: string, uci: string }} */ (findMove(game, text));

/** @type {Game["apply"]} */
export function apply(state, moves) {
  const position = readFen(state.fen);
  const { san, uci } = checkedMove(state, moves[position.side]);
  const label = position.side === WHITE ? `${position.number}. ` : state.history === "" ? `${position.number}... ` : "";
  const history = `${state.history} ${label}${san}`.trimStart();
  return reach(after(position, readUci(uci)), { history, last: uci, seen: state.seen, pliesLeft: state.pliesLeft - 1 });
}

/** @type {Game["result"]} */
export function result({ end }) {
  if (!end) return null;
  return { scores: end.winner === null ? [0, 0] : end.winner === WHITE ? [1, -1] : [-1, 1], summary: end.summary };
}

// Words and pictures

/** @type {Game["prompt"]} */
export function prompt(view) {
  const { board, side } = readFen(view.fen);
  return `You are ${NAMES[side]}. White's pieces are capital letters, Black's are small letters, and "${EMPTY}" is an empty square.

${inRows(board).map((row, index) => `${8 - index} ${row.join(" ")}`).join("\n")}
  ${[...FILES].join(" ")}

FEN: ${view.fen}
Moves so far: ${view.history || "none"}
Moves that you have left before the game is drawn by its limit: ${Math.ceil(view.pliesLeft / 2)}

It is your turn${isInCheck(board, side) ? ", and you are in check" : ""}.`;
}

/** @type {Game["describe"]} */
export const describe = (view, move) => `plays ${checkedMove(view, move).san}`;

/** @type {Record<string, Gyoji.Cell["piece"]>} */
const SHAPES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/**
 * The board as a seat sees it, with the last move lit and a king in check on red.
 * @param {View} view
 * @returns {Gyoji.Grid}
 */
function drawBoard(view) {
  const { board, side } = readFen(view.fen);
  const checked = isInCheck(board, side) ? kingOf(board, side) : -1;
  /** @type {Gyoji.Cell[]} */
  const cells = board.map((piece, square) => ({
    ...(piece !== EMPTY && { piece: SHAPES[KIND[piece]], color: SIDE[piece] === WHITE ? "white" : "black" }),
    ...(view.last.includes(SQUARES[square]) && { highlight: true }),
    ...(square === checked && { fill: "red" }),
  }));
  /** @type {<T>(list: T[]) => T[]} */
  const turned = (list) => (view.you === BLACK ? list.reverse() : list);
  /** @type {(square: number) => [number, number]} */
  const place = (square) => (view.you === BLACK ? [7 - rowOf(square), 7 - (square % 8)] : [rowOf(square), square % 8]);
  const [sans, legal] = [words(view.san), view.you === side ? words(view.uci).map(readUci) : []];
  return {
    type: "grid",
    style: "checkered",
    cells: inRows(turned(cells)),
    columnLabels: turned([...FILES]),
    rowLabels: turned([..."87654321"]),
    picks: legal.map(({ from, to }, index) => ({ cells: [place(from), place(to)], move: sans[index] })),
  };
}

/** @type {Game["draw"]} */
export function draw(view) {
  const recent = view.history.split(/ (?=\d)/).slice(-4).join(" ");
  return [
    { type: "row", blocks: NAMES.map((note, seat) => ({ type: "seat", seat, note, active: !view.end && seat === seatToMove(view) })) },
    drawBoard(view),
    { type: "text", size: "small", text: recent || "No moves yet" },
  ];
}

// The bot

/** @type {Record<string, number>} */
const VALUES = { [EMPTY]: 0, p: 100, n: 300, b: 310, r: 500, q: 900, k: 0 };
const MATE = 100_000;

/** @param {string} piece */
const valueOf = (piece) => VALUES[piece.toLowerCase()];

/** The material that a move gains at once. @param {Position} position @param {Move} move */
const gain = ({ board }, { to, promotion }) => valueOf(board[to]) + (promotion ? VALUES[promotion] - VALUES.p : 0);

/**
 * What a move gains, less the piece that made it if that can be taken back.
 * @param {Position} position
 * @param {Move} move
 */
function threat(position, move) {
  const won = gain(position, move);
  const isDefended = won > 0 && isAttacked(boardAfter(position, move), move.to, 1 - position.side);
  return isDefended ? won - valueOf(move.promotion ?? position.board[move.from]) : won;
}

/**
 * Material counts most. Leaving few replies drives a king toward mate, and pushing pawns makes queens.
 * @param {Position} position
 * @param {Move} move
 */
function worth(position, move) {
  const next = after(position, move);
  const replies = legalMoves(next);
  if (replies.length === 0) return isInCheck(next.board, next.side) ? MATE : -VALUES.q;
  const loss = Math.max(0, ...replies.map((reply) => threat(next, reply)));
  return gain(position, move) - loss - 2 * replies.length + (next.clock === 0 ? 10 : 0);
}

/** @type {Game["bots"]} */
export const bots = {
  /** Weighs each move against the best reply. A little chance keeps it from repeating itself. */
  greedy(view, random) {
    const position = readFen(view.fen);
    const worths = words(view.uci).map((uci) => worth(position, readUci(uci)) + random.below(8));
    return words(view.san)[worths.indexOf(Math.max(...worths))];
  },
};
