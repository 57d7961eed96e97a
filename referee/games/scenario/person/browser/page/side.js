// What stays in sight beside the conversation: the person's role, the cast and the goals.

import { face, list, named, tag, tr } from "./parts.js";

/** @import { Board, Member, Trait } from "./messages.d.ts" */
/** @import { Child } from "./parts.js" */

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const part = (title, ...children) => tag("div", "part", tag("h2", {}, title), ...children);

/** @param {Trait[]} traits */
const figures = (traits) => traits.length > 0 && tag("dl", "figures", ...traits.map(([key, value]) => tag("div", {}, tag("dt", {}, key), tag("dd", {}, value))));

/** @type {(title: string, things: string[]) => Child} */
const holdings = (title, things) => things.length > 0 && part(title, tag("ul", "labels", ...things.map((thing) => tag("li", "label", thing))));

/** @type {(board: Board, member: Member) => HTMLElement} */
export function entry(board, { id, name, alive, role, player, marks, traits, won }) {
  const standing = [id === board.you.id && tr("you", "あなた"), !alive && tr("out", "脱落"), won && tr("won", "勝利")].flatMap((word) => word || []);
  return tag(
    "li",
    `member ${alive ? "" : "out"} ${won ? "won" : ""}`,
    face(board, id),
    tag(
      "div",
      {},
      tag("p", {}, named(name), " ", tag("small", {}, list(standing))),
      player && tag("p", "played-by", player),
      figures(traits),
    ),
    tag("p", "labels", role && tag("span", "label role", role), ...marks.map((mark) => tag("span", "label hushed", mark))),
  );
}

/** @param {Board} board */
export function side(board) {
  const { you, cast, goals, deal } = board;
  const living = cast.filter((member) => member.alive).length;
  const dealt = Object.entries(deal).map(([role, count]) => `${role}\u00a0×${count}`);
  return [
    part(
      you.role ? tr("Your role", "あなたの役職") : tr("You", "あなた"),
      tag("p", "identity", named(you.role ?? you.name)),
      ...you.abilities.map((ability) => tag("p", {}, ability)),
      figures(you.traits),
      you.profile && tag("details", {}, tag("summary", {}, tr(`About ${you.name}`, `${you.name}について`)), tag("p", {}, you.profile)),
    ),
    holdings(tr("Items", "持ち物"), you.items),
    holdings(tr("Skills", "技能"), you.skills),
    cast.length > 1 &&
      part(
        dealt.length > 0 ? tr(`Alive: ${living} of ${cast.length}`, `生存 ${living}／${cast.length}人`) : tr("Who is here", "顔ぶれ"),
        tag("ul", "cast", ...cast.map((member) => entry(board, member))),
        dealt.length > 0 && tag("p", "fine", tr("Dealt: ", "配役："), list(dealt)),
      ),
    goals.length > 0 &&
      part(
        tr("Endings", "結末"),
        tag(
          "ul",
          "goals",
          ...goals.map(({ title, hint, yours }) => tag("li", {}, tag("b", {}, title), " ", yours && tag("span", "label role", tr("your goal", "あなたの目標")), hint && tag("p", "fine", hint))),
        ),
      ),
    part(tr("Place", "場所"), tag("b", {}, board.location), tag("p", "fine", board.surroundings)),
    holdings(tr("So far", "状況"), board.flags),
    tag("p", "fine billing", board.billing),
  ];
}
