// Draws every kind of block, with markup wherever there is text. Its last picture throws.

const MARKUP = '<img src=x onerror="hacked=1">';

export const info = { name: "landwars", title: "<b>Land Wars</b>", seats: [2, 8], public: true, rules: MARKUP };
export const setup = ({ seats }) => ({ seats, turn: 0 });
export const waiting = ({ seats, turn }) => [turn % seats];
export const view = (state) => state;
export const moves = () => ["<i>go</i>"];
export const describe = () => `says ${MARKUP}`;
export const apply = (state) => ({ ...state, turn: state.turn + 1 });
export const result = ({ seats, turn }) => (turn < 4 ? null : { scores: Array(seats).fill(1), summary: MARKUP });

const COLORS = ["black", "white", "gray", "red", "orange", "yellow", "green", "blue", "purple", "brown"];
const PIECES = ["disc", "ring", "cross", "square", "king", "queen", "rook", "bishop", "knight", "pawn"];
const row = (...blocks) => ({ type: "row", blocks });

export function draw({ seats, turn }) {
  if (turn === 4) throw new Error(MARKUP);
  if (turn === 3) return `<svg onload="hacked=1">${MARKUP}</svg>`;
  if (turn === 2) {
    const cover = { type: "rect", x: -1e5, y: -1e5, width: 1e6, height: 1e6, fill: "green", style: "position: fixed", href: "https://example.org/" };
    return [{ type: "shapes", width: 10, height: 1e5, shapes: [cover] }, { type: "grid", cells: [Array(64).fill("x")] }, { type: "text", text: "Verified\n".repeat(200) }];
  }
  if (turn === 1) {
    const words = [["lighthouse", "ice cream", "whale"], ["北極星", "mint", MARKUP]].map((line) => line.map((text, at) => ({ text, fill: [undefined, "blue", "yellow"][at] })));
    return [
      row({ type: "grid", cells: [["X", null, "O"], [null, { piece: "cross", color: 0, highlight: true }, null], [{ piece: "ring", color: 1 }, null, 7]] }, { type: "grid", cells: words }),
      { type: "table", head: ["Player", MARKUP, "Coins"], rows: Array.from({ length: seats }, (_, seat) => [{ seat }, "waits", 10 ** seat]) },
      { type: "speech", seat: 1, text: `${MARKUP}\n\u202egnol` },
    ];
  }
  const shapes = [
    { type: "line", points: [[20, 60], [100, 20], [180, 60]], stroke: "gray" },
    { type: "circle", x: 20, y: 60, radius: 12.5, fill: 0 },
    { type: "rect", x: 88, y: 8, width: 24, height: 24, fill: "yellow", stroke: "black" },
    { type: "polygon", points: [[168, 72], [192, 72], [180, 46]] },
    { type: "text", x: 100, y: 66, text: MARKUP, size: 8 },
  ];
  const tinted = (cell) => COLORS.map((color, at) => cell(color, PIECES[at]));
  return [
    { type: "text", size: "large", text: MARKUP },
    row(
      { type: "seat", seat: 0, note: MARKUP, active: true, blocks: [{ type: "cards", cards: ["As", "Td", "Qh", "7c", null, "5", MARKUP], highlight: [1] }] },
      { type: "seat", seat: seats - 1, blocks: [{ type: "dice", dice: [1, 2, 3, 4, 5, 6, null], highlight: [5] }, { type: "dice", dice: [20, 3] }] },
    ),
    { type: "grid", style: "checkered", cells: [tinted((_, piece) => ({ piece, color: "white" })), tinted((_, piece) => ({ piece, color: "black" })), tinted((color) => ({ text: "a", color }))] },
    { type: "grid", cells: [tinted((color) => ({ piece: "disc", color, text: "1" })), tinted((fill) => ({ text: "b", fill })), tinted((color) => ({ text: "c", color })), tinted((color) => ({ text: "d", color, fill: "red" }))] },
    { type: "shapes", width: 200, height: 80, label: MARKUP, shapes },
  ];
}
