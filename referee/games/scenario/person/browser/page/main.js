// A person's seat at a scenario. The page knows no rule: it draws what the referee sends.

import { Desk } from "./desk.js";
import { DraftStore } from "./drafts.js";
import { aftermath, verdict } from "./ending.js";
import { connect } from "./line.js";
import { button, fill, named, tag, tr } from "./parts.js";
import { ignoreRepeats } from "./repeats.js";
import { side } from "./side.js";
import { Talk } from "./talk.js";

/** @import { Board, Drafts, Farewell, FromPage, ToPage } from "./messages.d.ts" */

class Room {
  #period = tag("p", "hour");
  #stop = button(tr("Save and stop", "保存して中断"), "button quiet", () => this.#leave());
  #notice = tag("div", { class: "notice", role: "alert" });
  #side = tag("aside", { id: "side", tabindex: "0", "aria-label": tr("Your role and the cast", "役職と顔ぶれ") });
  /** On a narrow screen, this stands for the side, and opens it. */
  #glance = button("", "glance", () => (this.#glance.ariaExpanded = `${this.#glance.ariaExpanded !== "true"}`));
  #board;
  #send;
  #talk;
  #drafts;
  #desk;
  #question = 0;

  /**
   * @param {Board} board
   * @param {Drafts} drafts
   * @param {(message: FromPage) => boolean} send
   */
  constructor(board, drafts, send) {
    this.#board = board;
    this.#send = send;
    this.#talk = new Talk(board);
    this.#drafts = new DraftStore(drafts, send);
    this.#desk = new Desk(board, this.#drafts, (to, answer) => send({ t: "answer", id: this.#question, to, answer }));
    this.#glance.ariaExpanded = "false";
    this.#glance.setAttribute("aria-controls", "side");
    const sky = tag("header", "sky", tag("span", "brand", "Gyoji"), tag("h1", {}, board.title), this.#period, this.#stop);
    const main = tag("main", {}, this.#talk.element, this.#notice, this.#desk.element);
    fill(document.body, tag("div", "room", sky, this.#glance, main, this.#side));
  }

  /** @param {Board} board */
  #draw(board) {
    const { you, cast, ending } = (this.#board = board);
    document.documentElement.dataset.phase = ending ? "over" : board.phase;
    this.#period.textContent = ending ? tr("The end", "結末") : board.period;
    const living = cast.filter((member) => member.alive).length;
    const gist = you.role ? tr(`${living} of ${cast.length} alive`, `生存 ${living}／${cast.length}人`) : board.location;
    fill(this.#glance, tag("b", {}, named(you.role ?? you.name)), " ", tag("span", {}, gist));
    const isOpen = this.#side.querySelector("details")?.open ?? false;
    fill(this.#side, ...side(board));
    this.#side.querySelector("details")?.toggleAttribute("open", isOpen);
    this.#desk.wait(board);
  }

  /** @param {ToPage} message */
  hear(message) {
    switch (message.t) {
      case "news":
        if (message.board) this.#draw(message.board);
        this.#talk.add(this.#board, message.lines);
        break;
      case "ask":
        this.#question = message.id;
        this.#talk.settle();
        this.#desk.ask(this.#board, message.question);
        break;
      case "refused":
        this.#desk.refuse(message.why);
        break;
      case "taken":
        this.#talk.answered(this.#board, message.answer.say);
        this.#desk.taken(message.answer);
        break;
      case "setback":
        this.#desk.setback(message.text);
        break;
      case "resumed":
        this.#talk.skipToEnd();
        break;
      case "over":
        this.#end();
        break;
      case "bye":
        this.#close(message.farewell);
    }
    const isAsked = this.#desk.element.isConnected && this.#desk.element.dataset.state === "asked";
    document.title = `${isAsked ? tr("Your turn · ", "あなたの番 · ") : ""}${this.#board.title} · Gyoji`;
  }

  async #end() {
    const actions = tag("div", "desk actions");
    this.#talk.conclude(verdict(this.#board));
    this.#desk.element.replaceWith(actions);
    this.#stop.textContent = tr("Done", "終了");
    try {
      const after = await aftermath();
      document.body.append(after.replay);
      actions.append(...after.actions);
    } catch {
      actions.append(tr("The replay could not be fetched. The terminal names the log's file.", "リプレイを取得できませんでした。ログのファイル名はターミナルに出ています。"));
    }
  }

  #leave() {
    if (this.#send({ t: "stop" })) this.#stop.ariaDisabled = "true";
  }

  /** @param {Farewell | null} farewell */
  #close(farewell) {
    this.#stop.hidden = true;
    this.#desk.element.remove();
    if (farewell) this.#say(farewell.words, farewell.command);
    else this.#say(tr("The referee has stopped. The replay stays until you close this page.", "審判は終了しました。リプレイは、このページを閉じるまで見られます。"));
  }

  /** @param {boolean} isConnected */
  connected(isConnected) {
    this.#drafts.save();
    if (isConnected) fill(this.#notice);
    else if (this.#notice.hasChildNodes() || this.#board.ending) return;
    else this.#say(tr("The referee cannot be reached. Trying again… If it has stopped, the game is saved, and this carries it on:", "審判に接続できません。再接続しています… 審判が止まっていても、ゲームは保存されています。続きはこのコマンドで："), this.#board.resume);
  }

  /** @type {(words: string, command?: string) => void} */
  #say(words, command) {
    fill(this.#notice, tag("p", {}, words), command && tag("code", {}, command));
  }
}

/** @type {Room | undefined} It is built once the first board has given the language. */
let room;
/** @type {Drafts} */
let drafts = {};
ignoreRepeats();
const send = connect(
  (message) => {
    if (message.t === "drafts") drafts = message.drafts;
    if (!room && message.t === "news" && message.board) {
      document.documentElement.lang = message.board.language;
      room = new Room(message.board, drafts, send);
    }
    room?.hear(message);
  },
  (isConnected) => room?.connected(isConnected),
);
