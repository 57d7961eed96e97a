// Types for a game that is written as one JavaScript module. docs/script-games.md is the guide.
// They are global, so a game needs no import. Only an editor reads this file.

declare namespace Gyoji {
  /** What a state, a view or a move may hold. Every number is whole, and below 2^53 in size. */
  type Json = null | boolean | number | string | Json[] | { [member: string]: Json };

  interface Info {
    /** Short and plain, such as "connect-four". */
    name: string;
    title: string;
    /** The least and the most that can play. */
    seats: [least: number, most: number];
    /** What every player is told before it plays. */
    rules: string;
    /** True if the game has no secrets, so that its log may be shown while it runs. */
    public?: boolean;
    /** Each option with its default. Any other `--option` is then refused. */
    options?: { [name: string]: Json };
    /** The most turns that a game can take. It is 10,000 unless you give less. */
    turns?: number;
  }

  /** The only chance that a game may use. */
  interface Random {
    /** A whole number from 0 to `n - 1`. */
    below(n: number): number;
    /** Shuffles the list in place, and returns it. */
    shuffle<T>(list: T[]): T[];
  }

  interface Result {
    /** A whole number for each seat. Higher is better. */
    scores: number[];
    /** How the game ended, in a sentence. */
    summary?: string;
  }

  /** A module's exports. Write `@type {Game["apply"]}` above a function to have it checked. */
  interface Game<State = any, View = any, Move = any, Options = any> {
    info: Info;
    setup(start: { seats: number; options: Options }, random: Random): State;
    /** The seats to ask. Several answer at once, unseen by each other. */
    waiting(state: State): number[];
    /** All that a seat may know. `seat` is null for an onlooker. */
    view(state: State, seat: number | null): View;
    /** The next state. A seat that was not asked has null for its move. */
    apply(state: State, moves: (Move | null)[], random: Random): State;
    /** Null until the game is over. */
    result(state: State): Result | null;
    /** The legal moves. Without this, `schema` and `fallback` are needed. */
    moves(view: View): Move[];
    /** The JSON Schema of a move. */
    schema(view: View): object;
    /** Null, or why the move is illegal. It is given only moves that fit `schema`, if there is one. */
    check(view: View, move: Move): string | null;
    /** The view in words, for a model or a person. */
    prompt(view: View): string;
    /** The move of a seat that gave none. */
    fallback(view: View, random: Random): Move;
    /** A move in a few words, such as "raises to 40", given the view of the seat that makes it. */
    describe(view: View, move: Move): string;
    draw(view: View): Picture;
    /** Each is seated as `bot:NAME`. */
    bots: { [name: string]: (view: View, random: Random) => Move };
  }

  /** Blocks, from top to bottom. Gyoji lays them out, for any width and for the terminal. */
  type Picture = Block[];

  /** A number is the colour of that seat. */
  type Color = number | "black" | "white" | "gray" | "red" | "orange" | "yellow" | "green" | "blue" | "purple" | "brown";

  type Block =
    | { type: "text"; text: string; size?: "small" | "large" }
    /** A player's own words, shown with its name. */
    | { type: "speech"; seat: number; text: string }
    /** A panel that is headed by a player's name. An active one stands out. */
    | { type: "seat"; seat: number; note?: string; active?: boolean; blocks?: Block[] }
    /** Blocks side by side, which wrap where there is no room. */
    | { type: "row"; blocks: Block[] }
    /** "As" is the ace of spades and "Td" the ten of diamonds. Other text is shown as it is, and null lies face down. */
    | { type: "cards"; cards: (string | null)[]; highlight?: number[] }
    /** Null is a die that is hidden. */
    | { type: "dice"; dice: (number | null)[]; highlight?: number[] }
    | Grid
    /** A heading or a cell that is `{ seat }` shows that player's name. */
    | { type: "table"; head?: TableCell[]; rows: TableCell[][] }
    /** A free drawing, which is scaled to fit. `label` says what it shows, for a screen reader or a terminal. */
    | { type: "shapes"; width: number; height: number; label?: string; shapes: Shape[] };

  type TableCell = string | number | { seat: number };

  interface Grid {
    type: "grid";
    /** From the top row down. Text is short for a cell with that text, and null for an empty one. */
    cells: (Cell | string | null)[][];
    style?: "lines" | "checkered" | "holes";
    columnLabels?: string[];
    rowLabels?: string[];
    /** How a person moves on a page: by picking these cells, each `[row, column]`, in order. */
    picks?: { cells: [row: number, column: number][]; move: Json }[];
  }

  interface Cell {
    text?: string;
    piece?: "disc" | "ring" | "cross" | "square" | "king" | "queen" | "rook" | "bishop" | "knight" | "pawn";
    /** Of the piece and the text. */
    color?: Color;
    fill?: Color;
    highlight?: boolean;
  }

  /** Unlike all else that a game gives, a shape's numbers may have fractions. */
  type Shape = { fill?: Color; stroke?: Color } & (
    | { type: "rect"; x: number; y: number; width: number; height: number }
    | { type: "circle"; x: number; y: number; radius: number }
    | { type: "line"; points: [x: number, y: number][] }
    | { type: "polygon"; points: [x: number, y: number][] }
    /** It is centred on `x` and `y`. */
    | { type: "text"; x: number; y: number; text: string; size?: number }
  );
}
